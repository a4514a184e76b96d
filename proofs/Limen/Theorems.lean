import Limen.Code.Bpf.Check
import Limen.Code.Bpf.Plain
import Limen.Code.Bpf.SafetyProof
import Limen.Code.Diag.Encode
import Limen.Code.Ebpf.Check
import Limen.Code.Ebpf.Evaluate
import Limen.Code.Jit.Compile
import Limen.Code.Kernel.Proof
import Limen.Code.Tables.Check
import Limen.Code.Tables.Remember

/-! The promises. They speak of `Spec/`, and of the functions that `Exports.lean` hands to Rust. -/
namespace Limen.Theorems
open Bpf

/-- Decoding gives back the program that was encoded. -/
theorem decoding_inverts_encoding (program : Program) : decode (encode program) = .ok program :=
  decode_encode program

/-- A filter that passes the safety check returns a value on every system call, and so meets no `Fault`. -/
theorem safe_filters_never_fault {bytes program} (h : vet .seccomp bytes = .ok program) (input : Input) :
    decode bytes = .ok program ∧ ∃ value, runOn (call input) program = .ok value :=
  ⟨(vet_ok h).1, run_safe (use := .seccomp) ⟨_, rfl⟩ (vet_ok h).2⟩

/-- So does a socket filter, on every packet. -/
theorem safe_socket_filters_never_fault {bytes program} (h : vet .socket bytes = .ok program) (input : Packet) :
    decode bytes = .ok program ∧ ∃ value, runOn (packet input) program = .ok value :=
  ⟨(vet_ok h).1, run_safe (supplies_packet _) (vet_ok h).2⟩

/-- The evaluator gives the verdict of the first rule that matches. -/
theorem evaluation_follows_the_policy (policy : Policy) (words : Array UInt32) :
    policy.evaluate words = policy.decide (.of words) :=
  policy.evaluate_eq words

/-- What the plain compiler writes returns the policy's verdict on every system call. -/
theorem plain_compiler_is_correct {policy bytes} (h : compilePlainly policy = some bytes) : Enforces bytes policy :=
  compilePlainly_enforces h

/-- Bytes that the checker accepts pass the safety check and return the policy's verdict on every system call. -/
theorem accepted_filters_enforce_the_policy {policy bytes depth fuel} (h : check policy bytes depth fuel = .accepted) :
    (vet .seccomp bytes).isOk ∧ Enforces bytes policy := by
  obtain ⟨_, _, flawed⟩ | ⟨program, vetted, right⟩ := @check_right policy bytes depth fuel
  · simp [h] at flawed
  · exact ⟨by rw [vetted]; rfl, program, (vet_ok vetted).1, by rwa [h] at right⟩

/-- On the call that the checker reports, the policy and the bytes give the two different values that it reports. -/
theorem reported_differences_are_real {policy bytes depth fuel d} (h : check policy bytes depth fuel = .differs d) :
    ∃ program, decode bytes = .ok program ∧ policy.decide (.of d.words) = d.policy ∧
      runOn (call (.of d.words)) program = .ok d.program ∧ d.policy ≠ d.program := by
  obtain ⟨_, _, flawed⟩ | ⟨program, vetted, right⟩ := @check_right policy bytes depth fuel
  · simp [h] at flawed
  · exact ⟨program, (vet_ok vetted).1, by rwa [h] at right⟩

/-- In tables that the checker accepts, each frame's walk ends at the first rule that matches, and gives its action. -/
theorem accepted_tables_enforce_the_rules {cells claims store layer toDevice rules plans}
    (h : (Tables.check cells claims store).1) (claimed : .enforce layer toDevice rules plans ∈ claims) :
    Tables.Enforce cells layer toDevice rules :=
  Tables.check_holds h _ claimed

/-- In tables that the checker accepts, a decision that read no varying bit is the first match for every packet of its connection. -/
theorem remembered_verdicts_hold_for_the_connection {cells claims store layer toDevice rules plans words later names}
    (h : (Tables.check cells claims store).1) (claimed : .enforce layer toDevice rules plans ∈ claims) (named : names ≠ [])
    (steady : Tables.varies cells layer toDevice words names = false) (same : Tables.SameConnection words later) :
    Tables.firstMatch later names 0 rules = Tables.decide cells layer toDevice words names :=
  (accepted_tables_enforce_the_rules h claimed later names named).symm.trans (Tables.decide_steady same steady)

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

/--
Every packet filter that passes the safety check has machine code, blinded by any keys. On every packet,
that code returns what the interpreter does, within its frame and the calling convention.
-/
theorem native_packet_filters_are_correct {bytes program} (h : vet .socket bytes = .ok program) (processor : Processor) (keys input wire) :
    ∃ value, runOn (captured input wire) program = .ok value ∧
      processor.Returns (processor.compile ⟨.socket, program, keys⟩) input wire value :=
  have ⟨value, ran⟩ := run_safe (Jit.supplies_captured input wire) (vet_ok h).2
  ⟨value, ran, processor.compile_returns (fun small => ⟨rfl, small⟩) (Jit.size_vetted h) ran⟩

/-- So has every seccomp filter, for the 64 bytes of every system call. -/
theorem native_seccomp_filters_are_correct {bytes program} (h : vet .seccomp bytes = .ok program) (processor : Processor) (keys)
    {input : Array UInt8} (whole : input.size = 64) :
    ∃ value, runOn (call (.ofBytes input)) program = .ok value ∧
      processor.Returns (processor.compile ⟨.seccomp, program, keys⟩) input 64 value :=
  have ⟨value, ran⟩ := (safe_filters_never_fault h (.ofBytes input)).2
  ⟨value, ran, processor.compile_returns (fun _ => ⟨rfl, whole, rfl⟩) (Jit.size_vetted h) ran⟩

/-- From a policy to machine code: the JIT takes every filter that the checker accepts, and its code returns the policy's verdict. -/
theorem native_code_enforces_the_policy {policy bytes depth fuel} (h : check policy bytes depth fuel = .accepted) :
    ∃ program, vet .seccomp bytes = .ok program ∧ ∀ (processor : Processor) keys (input : Array UInt8), input.size = 64 →
      processor.Returns (processor.compile ⟨.seccomp, program, keys⟩) input 64 (policy.decide (.ofBytes input)) := by
  obtain ⟨_, _, flawed⟩ | ⟨program, vetted, right⟩ := @check_right policy bytes depth fuel
  · simp [h] at flawed
  · rw [h] at right
    exact ⟨program, vetted, fun processor _ _ whole =>
      processor.compile_returns (fun _ => ⟨rfl, whole, rfl⟩) (Jit.size_vetted vetted) (right _)⟩

/-- Each instruction of encoded INET-DIAG bytecode decodes as itself, where it was put. -/
theorem diag_decoding_inverts_encoding (before instruction after) :
    Diag.instructionAt (Diag.encode (before ++ instruction :: after)).toList (Diag.encode before).size = some instruction :=
  Diag.instructionAt_encode before instruction after

/-- INET-DIAG bytecode that passes the safety check meets all that the kernel's audit demands. -/
theorem safe_diag_bytecode_passes_the_audit {bytes} (h : Diag.firstFlaw bytes = none) : Diag.Audited bytes.toList :=
  Diag.audited h

/-- It stops without a fault on every socket. Its translation, interpreted or compiled, returns 1 if it selects the socket and 0 if not. -/
theorem native_diag_filters_are_correct {bytes} (h : Diag.firstFlaw bytes = none) (socket : Diag.Socket) :
    ∃ selected, Diag.run bytes.toList socket = some selected ∧
      ∀ input : Array UInt8, input.size = 64 → Input.ofBytes input = socket.words →
        runOn (call (.ofBytes input)) (Diag.translate bytes) = .ok selected.toUInt32 ∧ ∀ (processor : Processor) keys,
          processor.Returns (processor.compile ⟨.seccomp, Diag.translate bytes, keys⟩) input 64 selected.toUInt32 := by
  obtain ⟨selected, runs, ran⟩ := Diag.translate_runs h socket
  refine ⟨selected, runs, fun input whole same => ?_⟩
  rw [← same] at ran
  have small := Diag.size_translate h
  generalize Diag.translate bytes = program at ran small
  exact ⟨ran, fun processor _ => processor.compile_returns (fun _ => ⟨rfl, whole, rfl⟩) small ran⟩

/-- The kernel's x86-64 for accepted eBPF, if it is accepted too, reaches its epilogue with the policy's verdict on every record. -/
theorem accepted_kernel_code_enforces_the_policy {policy bytes trees path depth fuel code}
    (h : Ebpf.check policy bytes trees path depth fuel = .accepted) (mirrored : Kernel.check bytes code = .accepted) :
    Kernel.Enforces code policy :=
  Kernel.check_enforces mirrored (Ebpf.check_enforces h)

end Limen.Theorems
