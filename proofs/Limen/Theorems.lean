import Limen.Code.Bpf.Check
import Limen.Code.Bpf.Plain
import Limen.Code.Bpf.SafetyProof
import Limen.Code.Ebpf.Check
import Limen.Code.Ebpf.Evaluate
import Limen.Code.Tables.Check

/-! The promises. They speak of `Spec/`, and of the functions that `Exports.lean` hands to Rust. -/
namespace Limen.Theorems
open Bpf

/-- Decoding gives back the program that was encoded. -/
theorem decoding_inverts_encoding (program : Program) : decode (encode program) = .ok program :=
  decode_encode program

/-- A filter that passes the safety check returns a value on every system call, and so meets no `Fault`. -/
theorem safe_filters_never_fault {bytes program} (h : admit .seccomp bytes = .ok program) (input : Input) :
    decode bytes = .ok program ∧ ∃ value, runOn (call input) program = .ok value :=
  ⟨(admit_ok h).1, run_safe (use := .seccomp) ⟨_, rfl⟩ (admit_ok h).2⟩

/-- So does a socket filter, on every packet. -/
theorem safe_socket_filters_never_fault {bytes program} (h : admit .socket bytes = .ok program) (input : Packet) :
    decode bytes = .ok program ∧ ∃ value, runOn (packet input) program = .ok value :=
  ⟨(admit_ok h).1, run_safe (use := .socket) ⟨_, rfl⟩ (admit_ok h).2⟩

/-- The evaluator gives the verdict of the first rule that matches. -/
theorem evaluation_follows_the_policy (policy : Policy) (words : Array UInt32) :
    policy.evaluate words = policy.decide (.of words) :=
  policy.evaluate_eq words

/-- What the plain compiler writes returns the policy's verdict on every system call. -/
theorem plain_compiler_is_correct {policy bytes} (h : compilePlainly policy = some bytes) : Enforces bytes policy :=
  compilePlainly_enforces h

/-- Bytes that the checker accepts pass the safety check and return the policy's verdict on every system call. -/
theorem accepted_filters_enforce_the_policy {policy bytes depth fuel} (h : check policy bytes depth fuel = .accepted) :
    (admit .seccomp bytes).isOk ∧ Enforces bytes policy := by
  obtain ⟨_, _, flawed⟩ | ⟨program, admitted, right⟩ := @check_right policy bytes depth fuel
  · simp [h] at flawed
  · exact ⟨by rw [admitted]; rfl, program, (admit_ok admitted).1, by rwa [h] at right⟩

/-- On the call that the checker reports, the policy and the bytes give the two different values that it reports. -/
theorem reported_differences_are_real {policy bytes depth fuel d} (h : check policy bytes depth fuel = .differs d) :
    ∃ program, decode bytes = .ok program ∧ policy.decide (.of d.words) = d.policy ∧
      runOn (call (.of d.words)) program = .ok d.program ∧ d.policy ≠ d.program := by
  obtain ⟨_, _, flawed⟩ | ⟨program, admitted, right⟩ := @check_right policy bytes depth fuel
  · simp [h] at flawed
  · exact ⟨program, (admit_ok admitted).1, by rwa [h] at right⟩

/-- In tables that the checker accepts, each frame's walk ends at the first rule that matches, and gives its action. -/
theorem accepted_tables_enforce_the_rules {cells claims store layer toDevice rules plans}
    (h : (Tables.check cells claims store).1) (claimed : .enforce layer toDevice rules plans ∈ claims) :
    Tables.Enforce cells layer toDevice rules :=
  Tables.check_holds h _ claimed

/-- In tables that the checker accepts, each address or name is classified as was claimed. -/
theorem accepted_tables_classify_correctly {cells claims store field policy}
    (h : (Tables.check cells claims store).1) (claimed : .classify field policy ∈ claims) :
    Tables.Classify cells field policy :=
  Tables.check_holds h _ claimed

/-- The evaluator of records gives the verdict of the first rule that matches. -/
theorem evaluation_of_records_follows_the_policy {policy : Ebpf.RecordPolicy} (few : policy.words.size ≤ 0x10000) (record) :
    policy.evaluate record = policy.verdict record :=
  policy.evaluate_eq few record

/-- eBPF that the checker accepts decodes, meets no `Fault`, and returns the policy's verdict on every whole record. -/
theorem accepted_programs_enforce_the_policy {policy bytes trees path depth fuel}
    (h : Ebpf.check policy bytes trees path depth fuel = .accepted) : Ebpf.Enforces bytes policy :=
  Ebpf.check_enforces h

end Limen.Theorems
