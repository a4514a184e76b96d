import Limen.Code.Bpf.Safety

/-! A program without a flaw never faults. -/
namespace Limen.Bpf

def Use.Supplies : Use → Data → Prop
  | seccomp, data => ∃ input, data = call input
  | socket, data => (∀ size offset, data.read size offset ≠ .illegal) ∧
    ∀ offset a x, offset < 0xfffff040 ∧ offset % 4 = 0 → data.ancillary offset a x ≠ .illegal

def Written (written : UInt32) (scratch : Array (Option UInt32)) : Prop :=
  scratch.size = 16 ∧ ∀ slot < 16, written.toNat.testBit slot → ∃ value, scratch[slot]? = some (some value)

theorem Written.fewer {more fewer scratch} (h : Written more scratch) (subset : fewer &&& more = fewer) :
    Written fewer scratch := by
  refine ⟨h.1, fun slot small set => h.2 slot small ?_⟩
  rw [← subset] at set
  rw [UInt32.toNat_and, Nat.testBit_and] at set
  grind

@[simp] theorem State.scratch_set (s : State) (to value) : (s.set to value).scratch = s.scratch := by cases to <;> rfl

theorem supplies_packet (bytes) : Use.socket.Supplies (packet bytes) := by
  refine ⟨fun size offset => ?_, fun _ _ _ h => by simp [Data.ancillary, h]⟩
  simp only [Data.read]
  cases bytes.relative size offset <;> grind [Option.elim]

def Step.Safe (i : Instruction) (written : UInt32) : Step → Prop
  | next skip s => (skip = i.skips.1 ∨ skip = i.skips.2) ∧ (!i matches .ret _ | .retA) ∧ Written written s.scratch
  | done _ => True
  | fault _ => False

theorem Read.into_safe {read : Read} {next i written} (legal : read ≠ .illegal)
    (h : ∀ value, Step.Safe i written (.next 0 (next value))) : (read.into next).Safe i written := by
  cases read with
  | value => exact h _
  | absent => trivial
  | illegal => contradiction

theorem step_safe {use : Use} {data following written} {s : State} {i : Instruction} (supplied : use.Supplies data)
    (sound : i.flaw use following = none) (fetches : i.canFetch written) (h : Written written s.scratch) :
    (step (data := data) s i).Safe i (i.writes written) := by
  cases i with
  | load | loadIndexed | loadHeaderLength =>
    refine Read.into_safe ?_ (by simp [Step.Safe, Instruction.skips, Instruction.writes, h])
    cases use
    · obtain ⟨_, rfl⟩ := supplied
      simp only [Data.read]; grind [Instruction.flaw]
    · obtain ⟨_, _⟩ := supplied
      grind [Instruction.flaw]
  | fetch to slot =>
    have small : slot.toNat < 16 := show slot < 16 by grind [Instruction.flaw]
    obtain ⟨value, found⟩ := h.2 _ small (by rw [← bit_eq (by omega)]; exact fetches)
    simp [step, found, Step.Safe, Instruction.skips, Instruction.writes, h]
  | store source slot =>
    have small : slot.toNat < 16 := show slot < 16 by grind [Instruction.flaw]
    simp only [step, h.1, small, Step.Safe, Instruction.skips, Instruction.writes, Written, dite_true,
      UInt32.toNat_or, toNat_single (show slot.toNat < 32 by omega), Nat.testBit_or, Nat.testBit_two_pow]
    grind [Written]
  | alu operation operand =>
    cases operand <;> simp only [step] <;> (repeat' split) <;>
      simp_all [Step.Safe, Instruction.skips, Instruction.writes] <;>
      simp only [Instruction.flaw] at sound <;> grind
  | jump => simp only [step]; split <;> simp [Step.Safe, Instruction.skips, Instruction.writes, h]
  | _ => simp [step, Step.Safe, Instruction.skips, Instruction.writes, h]

theorem skips_inside {use following} {i : Instruction} (sound : i.flaw use following = none) (h : 0 < following) :
    i.skips.1 < following ∧ i.skips.2 < following := by
  cases i <;> grind [Instruction.flaw, Instruction.skips]

theorem flawAt_none {use program written start} (h : flawFrom use program written start = none) (pc) (_ : start ≤ pc)
    (_ : pc < program.size) : flawAt use program.size written pc program[pc] = none := by
  fun_induction flawFrom use program written start <;> grind

theorem run_safe {use : Use} {data program} (supplied : use.Supplies data) (h : firstFlaw use program = none) :
    ∃ value, runOn data program = .ok value := by
  simp only [firstFlaw] at h
  generalize writtenBefore program = written at h
  split at h
  · contradiction
  suffices ∀ pc s, pc < program.size → Written (written.getD pc 0) s.scratch →
      ∃ value, run (data := data) program pc s = .ok value from
    this 0 _ (by omega) (by simp_all [Written, State.initial])
  intro pc s inside invariant
  induction left : program.size - pc using Nat.strongRecOn generalizing pc s with | _ _ ih
  have checked := flawAt_none h pc (by omega) inside
  unfold flawAt at checked
  split at checked
  · contradiction
  rename_i sound
  have safe := step_safe supplied sound (by grind) invariant
  rw [run, dif_pos inside]
  generalize step (data := data) s program[pc] = result at safe
  cases result with
  | fault => contradiction
  | done value => exact ⟨value, rfl⟩
  | next skip s =>
    obtain ⟨skipped, continues, kept⟩ := safe
    have := skips_inside sound (by grind)
    exact ih _ (by omega) _ _ (by omega) (kept.fewer (by grind)) rfl

end Limen.Bpf
