import Limen.Code.Jit.Lower

/-! A whole program, for any back end. -/
namespace Limen.Jit
open Bpf (Instruction Program Use)
variable {Piece : Type} [Backend Piece]

structure Job where
  use : Use
  program : Program
  /-- One for each instruction whose constant is to be blinded, from the first on. -/
  keys : Array UInt32

def usesScratch (program : Program) : (count : Nat) → Bool
  | 0 => false
  | pc + 1 => (program.getD pc .retA).usesScratch || usesScratch program pc

@[inline] def Job.framed (job : Job) : Bool := usesScratch job.program job.program.size

/-- The first of a few instructions from `pc` on that returns `value`. -/
def nextReturn (program : Program) (value : UInt32) (pc : Nat) : (tries : Nat) → Option Nat
  | 0 => none
  | tries + 1 =>
    match program[pc]? with
    | some (.ret other) => if other = value then some pc else nextReturn program value (pc + 1) tries
    | _ => nextReturn program value (pc + 1) tries

/-- A label that does what the instruction does, so that it needs no code. A return is shared while a short jump reaches it. -/
@[inline] def existing (program : Program) (labels : Array Nat) (here reject pc : Nat) : Instruction → Option Nat
  | .goto skip => some (labels.getD (pc + 1 + skip.toNat) 0)
  | .ret value =>
    if value = 0 then some reject else
    match nextReturn program value (pc + 1) 32 with
    | some other => if here ≤ labels.getD other 0 + 112 then some (labels.getD other 0) else none
    | none => none
  | _ => none

@[specialize] def bodyBefore (job : Job) (framed : Bool) (reject : Nat) (out : Output Piece) (labels : Array Nat) :
    (count : Nat) → count ≤ job.program.size → Output Piece × Array Nat
  | 0, _ => (out.putAll framed [.jump (labels.getD 0 0)], labels)
  | pc + 1, h =>
    let instruction := job.program[pc]
    match existing job.program labels out.length reject pc instruction with
    | some label => bodyBefore job framed reject out (labels.setIfInBounds pc label) pc (by omega)
    | none =>
      let (yes, no) := (labels.getD (pc + 1 + instruction.skips.1) 0, labels.getD (pc + 1 + instruction.skips.2) 0)
      let out := out.putAll framed (lower { use := job.use, key := job.keys[pc]?, here := out.length, reject } yes no instruction)
      bodyBefore job framed reject out (labels.setIfInBounds pc out.length) pc (by omega)

/-- All but the prologue, and the label of each instruction. -/
@[specialize] def labelledBody (job : Job) (framed : Bool) : Output Piece × Array Nat :=
  let out := Output.putAll ⟨[], 0⟩ framed [.act (.move .a (.k 0)), .ret]
  bodyBefore job framed out.length out (.replicate job.program.size 0) _ (Nat.le_refl _)

@[inline] def body (job : Job) (framed : Bool) : List Piece := (labelledBody job framed).1.code

theorem usesScratch_of_mem {program : Program} {count pc} (inside : pc < count) (_ : count ≤ program.size)
    (h : program[pc].usesScratch) : usesScratch program count := by
  induction count with
  | zero => omega
  | succ count ih => by_cases pc = count <;> simp only [usesScratch, Array.getD_eq_getD_getElem?] <;> grind

theorem nextReturn_eq {program value pc tries other} (h : nextReturn program value pc tries = some other) :
    pc ≤ other ∧ program[other]? = some (.ret value) := by
  fun_induction nextReturn program value pc tries <;> grind

variable {setting : Setting} {value : UInt32} {most : Nat} {good : List Piece → State → Prop} {job : Job} {data : Bpf.Data}

theorem good_bodyBefore (obeys : Obeys setting value most good) (gives : setting.Gives data job.use) (framed : setting.framed = job.framed)
    {reject out labels count} (inside : count ≤ job.program.size) (size : labels.size = job.program.size)
    (small : out.length + most * (6 * count + 1) ≤ most * 2 ^ 22) (rejects : value = 0 → ∀ s, Output.Leads out good reject s)
    (leads : ∀ pc ≥ count, ∀ s : State, Bpf.run job.program pc s.bpf = .ok value → out.Leads good (labels.getD pc 0) s)
    {s : State} (ran : Bpf.run job.program 0 s.bpf = .ok value) : good (bodyBefore job setting.framed reject out labels count inside).1.code s := by
  induction count generalizing out labels with
  | zero => exact obeys.achieve small (leads 0 (by omega) s ran)
  | succ pc ih =>
    rw [show 6 * (pc + 1) + 1 = 6 * pc + 1 + 6 by omega, Nat.mul_add] at small
    have set {out : Output Piece} {label} (new : ∀ s : State, Bpf.run job.program pc s.bpf = .ok value → out.Leads good label s)
        (old : ∀ later ≥ pc + 1, ∀ s : State, Bpf.run job.program later s.bpf = .ok value → out.Leads good (labels.getD later 0) s) :
        ∀ later ≥ pc, ∀ s : State, Bpf.run job.program later s.bpf = .ok value → out.Leads good ((labels.setIfInBounds pc label).getD later 0) s := by
      intro later _ s ran
      by_cases same : pc = later
      · subst same; simpa [show pc < labels.size by omega] using new s ran
      · simpa [same] using old later (by omega) s ran
    have continues (s : State) (ran : Bpf.run job.program pc s.bpf = .ok value) : Continues value (out.Leads good) job.program[pc]
        (labels.getD (pc + 1 + job.program[pc].skips.1) 0) (labels.getD (pc + 1 + job.program[pc].skips.2) 0) (Bpf.step s.bpf job.program[pc]) := by
      rw [Bpf.run, dif_pos (by omega)] at ran
      split at ran <;> rename_i stepped <;> rw [stepped]
      · exact fun t => by constructor <;> rintro rfl <;> exact leads _ (by omega) _ ran
      · exact Except.ok.inj ran
      · contradiction
    simp only [bodyBefore]
    split <;> rename_i found
    · refine ih _ (by simpa) (by omega) rejects (set (fun s ran => ?_) leads)
      have continues := continues s ran
      generalize job.program[pc] = instruction at found continues
      unfold existing at found
      repeat' split at found
      all_goals cases found
      · exact (continues s.t).1 rfl
      · exact rejects (continues.symm.trans ‹_›) s
      · rename_i next _
        have ⟨later, returns⟩ := nextReturn_eq next
        have ⟨_, returns⟩ := Array.getElem?_eq_some_iff.1 returns
        exact leads _ later s (by rw [Bpf.run, dif_pos ‹_›, returns]; exact congrArg _ continues)
    · have short (site yes no) := Nat.mul_le_mul_left most (length_lower site yes no job.program[pc])
      refine ih _ (by simpa) ?_ (fun zero s => (rejects zero s).putAll ..) (set (fun s ran => ?_) fun _ _ _ ran => (leads _ ‹_› _ ran).putAll ..)
      · exact Nat.le_trans (Nat.add_le_add_right (Nat.le_trans (obeys.length ..) (Nat.add_le_add_left (short ..) _)) _) (by omega)
      · refine ⟨Nat.le_refl _, ?_⟩
        rw [Nat.sub_self]
        exact obeys.achieve (Nat.le_trans (Nat.add_le_add_left (short ..) _) (by omega))
          (achieve_lower gives (fun uses => framed ▸ usesScratch_of_mem inside (Nat.le_refl _) uses) rejects (continues s ran))

theorem good_body (obeys : Obeys setting value most good) (gives : setting.Gives data job.use) (framed : setting.framed = job.framed)
    (small : job.program.size ≤ 2 ^ 19) (ran : Bpf.runOn data job.program = .ok value) : good (body job setting.framed) ⟨.initial, none⟩ := by
  refine good_bodyBefore obeys gives framed _ (by simp) ?_ (fun zero s => ⟨Nat.le_refl _, ?_⟩) (fun pc past s ran => ?_) ran
  · have := obeys.length ⟨[], 0⟩ [.act (.move .a (.k 0)), .ret]
    have := Nat.mul_le_mul_left most (show 6 * job.program.size + 1 ≤ 2 ^ 22 - 2 by omega)
    simp only [List.length] at *; omega
  · rw [Nat.sub_self]
    exact obeys.achieve (by simp only [List.length]; omega) ⟨_, rfl, zero.symm⟩
  · rw [Bpf.run, dif_neg (by omega)] at ran; contradiction

end Limen.Jit
