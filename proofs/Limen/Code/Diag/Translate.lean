import Limen.Code.Diag.Safety
import Limen.Spec.Bpf

/-!
From INET-DIAG bytecode to classic BPF over `Socket.words`. Every four bytes become twenty instructions:
six probes of three, and then the two jumps. What is not needed is `goto 0`, for which the JIT writes nothing.
-/
namespace Limen.Diag
open Bpf (Comparison Program)

structure Probe where
  (word mask : UInt32)
  comparison : Comparison
  value : UInt32
  wanted : Bool

def Probe.passes (input : Input) (probe : Probe) : Bool :=
  probe.comparison.holds (input (probe.word % 16) &&& probe.mask) probe.value == probe.wanted

def Probe.equals (word value : UInt32) (mask : UInt32 := 0xffffffff) : Probe := ⟨word, mask, .eq, value, true⟩

def Probe.agrees (word : UInt32) (bits start : UInt8) (value : UInt32) : Probe :=
  .equals word (value &&& covered bits start) (covered bits start)

def Side.word : Side → UInt32
  | source => 6 | destination => 11

def Prefix.probes (word : UInt32) : Prefix → List Probe
  | any => []
  | v4 bits address => [.agrees (word + 3) bits 0 address, .equals word 0, .equals (word + 1) 0, .equals (word + 2) 0xffff]
  | v6 bits { a, b, c, d } =>
    [.equals 0 1, .agrees word bits 0 a, .agrees (word + 1) bits 32 b, .agrees (word + 2) bits 64 c, .agrees (word + 3) bits 96 d]

def Condition.probes : Condition → List Probe
  | always => []
  | never => [.equals 0 1 0]
  | autobound => [.equals 1 1]
  | port side .atLeast number => [⟨side.word + 4, 0xffffffff, .ge, number.toUInt32, true⟩]
  | port side .atMost number => [⟨side.word + 4, 0xffffffff, .gt, number.toUInt32, false⟩]
  | port side .exactly number => [.equals (side.word + 4) number.toUInt32]
  | host side number network => (if number = 0xffffffff then [] else [.equals (side.word + 4) number]) +++ network.probes side.word
  | device index => [.equals 2 index]
  | mark value mask => [.equals 3 value mask]
  | cgroup low high => [.equals 4 low, .equals 5 high]

def nth {α} : List α → Nat → Option α
  | [], _ => none
  | first :: _, 0 => some first
  | _ :: rest, index + 1 => nth rest index

@[simp] theorem nth_eq {α} (list : List α) (index) : nth list index = list[index]? := by fun_induction nth list index <;> simp [*]

def Instruction.part (i : Instruction) (place : Nat) : Bpf.Instruction :=
  if place = 18 then .goto (.ofNat (20 * (i.yes.toNat / 4) - 19))
  else if place = 19 then .goto (.ofNat (20 * (i.no.toNat / 4) - 20))
  else match nth i.condition.probes (place / 3) with
    | none => .goto 0
    | some { word, mask, comparison, value, wanted } =>
      if place % 3 = 0 then .load .word (4 * (word % 16))
      else if place % 3 = 1 then .alu .and (.k mask)
      else .jump comparison (.k value) (if wanted then 0 else .ofNat (18 - place)) (if wanted then .ofNat (18 - place) else 0)

def Code.part (code : Code) (offset place : Nat) : Bpf.Instruction :=
  if offset ≥ code.length then .ret (if offset = code.length then 1 else 0)
  else match if code.isStart offset then fetch code.tails offset else none with
    | some i => i.part place
    | none => .goto 0

def Code.extend (code : Code) (program : Program) : (left : Nat) → Program
  | 0 => program
  | left + 1 => code.extend (program.push (code.part (program.size / 20 * 4) (program.size % 20))) left

def translate (bytes : Array UInt8) : Program := (Code.of bytes).extend #[] (20 * (bytes.size / 4 + 2))

theorem probes_pass (condition : Condition) (socket : Socket) : condition.probes.all (·.passes socket.words) = condition.holds socket := by
  obtain ⟨ipv6, autobound, device, mark, low, high, ⟨⟨⟩, _⟩, ⟨⟨⟩, _⟩⟩ := socket
  have whole (word : UInt32) : word &&& 0xffffffff = word := UInt32.and_neg_one
  cases ipv6 <;> cases condition
  case' false.port side bound _ | true.port side bound _ => cases side <;> cases bound
  case' false.host side number network | true.host side number network => cases side <;> cases network <;> by_cases number = 0xffffffff
  case' false.autobound | true.autobound => cases autobound
  all_goals simp [*, Condition.probes, Prefix.probes, Probe.passes, Probe.agrees, Probe.equals, Side.word, Socket.words, Socket.endpoint,
    Condition.holds, Prefix.holds, agree, Comparison.holds, Bool.toUInt32] <;> grind

theorem length_probes (condition : Condition) : condition.probes.length ≤ 6 := by
  unfold Condition.probes Prefix.probes; (repeat' split) <;> simp

theorem Code.extend_eq (code : Code) (left size) :
    code.extend (.ofFn (n := size) fun pc => code.part (pc / 20 * 4) (pc % 20)) left = .ofFn (n := size + left) fun pc => code.part (pc / 20 * 4) (pc % 20) := by
  induction left generalizing size with
  | zero => rfl
  | succ left ih => rw [show size + (left + 1) = size + 1 + left by omega, ← ih, Array.ofFn_succ]; simp [extend]

theorem translate_eq (bytes) : translate bytes = .ofFn (n := 0 + 20 * (bytes.size / 4 + 2)) fun pc => (Code.of bytes).part (pc / 20 * 4) (pc % 20) :=
  Code.extend_eq _ _ 0

variable {program : Program} {input : Input} {value : UInt32} {bytes : Array UInt8}

def Gives (program : Program) (input : Input) (value : UInt32) (pc : Nat) : Prop :=
  ∀ s, Bpf.run (data := Bpf.call input) program pc s = .ok value

theorem run_next {pc i s skip after} (found : program[pc]? = some i) (stepped : Bpf.step (data := Bpf.call input) s i = .next skip after)
    (h : Bpf.run (data := Bpf.call input) program (pc + 1 + skip) after = .ok value) : Bpf.run (data := Bpf.call input) program pc s = .ok value := by
  obtain ⟨inside, rfl⟩ := Array.getElem?_eq_some_iff.1 found
  rw [Bpf.run.eq_def (data := Bpf.call input), dif_pos inside, stepped]; exact h

theorem gives_probes {i : Instruction} {base} (parts : ∀ place < 20, program[base + place]? = some (i.part place)) (left done) (_ : done + left = 6)
    (h : Gives program input value (base + if (i.condition.probes.drop done).all (·.passes input) then 18 else 19)) :
    Gives program input value (base + 3 * done) := by
  induction left generalizing done with
  | zero => rw [List.drop_eq_nil_of_le (by have := length_probes i.condition; omega)] at h; exact show done = 6 by omega ▸ h
  | succ left ih =>
    have part (phase) (_ : phase < 3) := Nat.add_assoc .. ▸ parts (3 * done + phase) (by omega)
    have place (phase) (_ : phase < 3) : 3 * done + phase ≠ 18 ∧ 3 * done + phase ≠ 19 ∧ (3 * done + phase) / 3 = done ∧ (3 * done + phase) % 3 = phase := by omega
    have ⟨first, second, third⟩ := And.intro (part 0 (by omega)) (And.intro (part 1 (by omega)) (part 2 (by omega)))
    simp only [Instruction.part, place, Nat.reduceLT, Nat.zero_lt_succ, nth_eq, if_false] at first second third
    intro s
    cases found : i.condition.probes[done]? <;> simp only [found] at first second third
    · refine run_next first rfl (run_next second rfl (run_next third rfl ?_))
      have past := List.getElem?_eq_none_iff.1 found
      exact ih (done + 1) (by omega) (by rwa [List.drop_eq_nil_of_le (by omega)] at h ⊢) _
    · rename_i probe
      obtain ⟨inside, found⟩ := List.getElem?_eq_some_iff.1 found
      rw [List.drop_eq_getElem_cons inside, found, List.all_cons] at h
      have loads : Bpf.step (data := Bpf.call input) s (.load .word (4 * (probe.word % 16))) = .next 0 (s.set .a (input (probe.word % 16))) := by
        have : 4 * (probe.word % 16) < 0xfffff000 ∧ 4 * (probe.word % 16) < 64 ∧ 4 * (probe.word % 16) % 4 = 0 ∧ 4 * (probe.word % 16) / 4 = probe.word % 16 := by
          simp [UInt32.lt_iff_toNat_lt, ← UInt32.toNat_inj]; omega
        simp [Bpf.step, Bpf.Data.read, this, Bpf.Read.into]
      refine run_next first loads (run_next second rfl (run_next third rfl ?_))
      generalize skipped : UInt8.toNat _ = skip
      have : skip = if probe.passes input then 0 else 16 - 3 * done := by
        simp only [Bpf.State.set, Bpf.State.operand, Bpf.Operation.apply] at skipped
        subst skipped; unfold Probe.passes
        by_cases holds : probe.comparison.holds (input (probe.word % 16) &&& probe.mask) probe.value <;> cases probe.wanted <;>
          simp [holds] <;> omega
      cases passes : probe.passes input <;> simp only [passes, if_true, if_false, Bool.false_eq_true, Bool.false_and, Bool.true_and] at h this
      · rw [show base + 3 * done + 2 + 1 + skip = base + 19 by omega]; exact h _
      · rw [this]; exact ih (done + 1) (by omega) h _

theorem translate_runs (h : firstFlaw bytes = none) (socket : Socket) :
    ∃ selected, run bytes.toList socket = some selected ∧ Bpf.runOn (Bpf.call socket.words) (translate bytes) = .ok selected.toUInt32 := by
  suffices ∀ slot, 4 * slot ≤ bytes.size + 4 → (4 * slot < bytes.size → Starts bytes.toList (4 * slot)) →
      ∃ selected, run bytes.toList socket (4 * slot) = some selected ∧ Gives (translate bytes) socket.words selected.toUInt32 (20 * slot) from
    have ⟨_, ran, gives⟩ := this 0 (by omega) fun _ => .first; ⟨_, ran, gives _⟩
  intro slot near starts
  induction left : bytes.size + 4 - 4 * slot using Nat.strongRecOn generalizing slot with | _ _ ih
  have parts (place) (_ : place < 20) : (translate bytes)[20 * slot + place]? = some ((Code.of bytes).part (4 * slot) place) := by
    rw [translate_eq, Array.getElem?_ofFn, dif_pos (by omega)]; simp only; congr 2 <;> omega
  simp only [Code.part, show (Code.of bytes).length = bytes.size from rfl, show (Code.of bytes).tails = tails bytes from rfl, fetch_eq] at parts
  rw [run, Array.length_toList]
  split <;> rename_i past <;> simp only [past, if_true, if_false] at parts
  · obtain ⟨inside, found⟩ := Array.getElem?_eq_some_iff.1 (parts 0 (by omega))
    refine ⟨_, rfl, fun s => ?_⟩
    rw [← Nat.add_zero (20 * _), Bpf.run.eq_def (data := Bpf.call _), dif_pos inside, found]
    simp [Bpf.step, Bool.toUInt32]
  · have start := starts (by omega)
    obtain ⟨i, found, _, yes, no⟩ := (audited h).2 _ start (by simp; omega)
    simp only [isStart_of_starts h start, found, if_true, Array.length_toList] at parts yes no ⊢
    have : 4 ≤ i.condition.size := by unfold Condition.size; split <;> decide
    have leap (place distance) (_ : place < 20) (goes : i.part place = .goto (.ofNat (20 * (distance / 4) - (place + 1)))) (_ : distance < 65536)
        (leaps : i.condition.size ≤ distance ∧ distance % 4 = 0 ∧ 4 * slot + distance ≤ bytes.size + 4)
        (starts : 4 * slot + distance < bytes.size → Starts bytes.toList (4 * slot + distance))
        (chosen : place = if i.condition.holds socket then 18 else 19) :
        ∃ selected, (if distance = 0 then none else run bytes.toList socket (4 * slot + distance)) = some selected ∧
          Gives (translate bytes) socket.words selected.toUInt32 (20 * slot) := by
      rw [show 4 * slot + distance = 4 * (slot + distance / 4) by omega] at starts ⊢
      have ⟨selected, ran, gives⟩ := ih _ (by omega) (slot + distance / 4) (by omega) starts rfl
      refine ⟨selected, by rw [if_neg (by omega), ran], gives_probes parts 6 0 rfl fun s => ?_⟩
      rw [List.drop_zero, probes_pass, ← chosen]
      refine run_next (goes ▸ parts place ‹_›) rfl ?_
      rw [← gives s, UInt32.toNat_ofNat']
      congr 1; omega
    cases holds : i.condition.holds socket
    · have no := no fun always => by simp [always, Condition.holds] at holds
      exact leap 19 _ (by omega) rfl i.no.toNat_lt no.1 no.2 (by simp [holds])
    · exact leap 18 _ (by omega) rfl (Nat.lt_trans i.yes.toNat_lt (by decide)) yes (fun _ => start.next found) (by simp [holds])

theorem size_translate (h : firstFlaw bytes = none) : (translate bytes).size ≤ 2 ^ 19 := by
  have : bytes.size ≤ 65528 := by grind [firstFlaw]
  rw [translate_eq, Array.size_ofFn]; omega

end Limen.Diag
