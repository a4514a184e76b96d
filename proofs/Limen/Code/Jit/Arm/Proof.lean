import Limen.Code.Jit.Arm.Backend
import Limen.Code.Jit.Frame

/-! The back end for AArch64 obeys the rules. -/
namespace Limen.Arm
open Jit Wide

/-- Wherever the code ends in `suffix`, running that reaches the goal. -/
def Ends (code : List UInt8) (goal : Place × Cpu → Prop) (suffix : List UInt32) (cpu : Cpu) : Prop :=
  ∀ offset, code.drop offset = suffix.flatMap split32 → Eventually (step code) goal (.code offset, cpu)

/-- The instructions fit their encodings, go straight on, and leave a state in which `post` holds. -/
def Leave (post : Cpu → Prop) : List Instruction → Cpu → Prop
  | [], cpu => post cpu
  | first :: rest, cpu => first.Fits ∧ ∃ after, first.effect cpu = some after ∧ Leave post rest after

variable {code : List UInt8} {rest : List UInt32} {goal : Place × Cpu → Prop} {start cpu : Cpu} {setting : Setting} {s : State} {post : Cpu → Prop}

theorem step_word {i : Instruction} {offset} (fits : i.Fits) (here : code.drop offset = (i.word :: rest).flatMap split32) :
    step code (.code offset, cpu) = i.execute offset cpu := by
  have : Reader.word.on ((i.word :: rest).flatMap split32) = some (i.word, 4) := congrArg (fun word => some (word, 4)) (join_split32 _)
  simp only [step, here, this, Option.bind_eq_bind, Option.bind_some, i.ofWord_word fits]

theorem drop_words (words : List UInt32) (count) : (words.flatMap split32).drop (4 * count) = (words.drop count).flatMap split32 := by
  induction count generalizing words with
  | zero => rfl
  | succ count ih => cases words <;> first | exact ih _ | simp

theorem ends_after {i : Instruction} {skip after} (fits : i.Fits) (executes : ∀ offset, i.execute offset cpu = some (.code (offset + 4 * (skip + 1)), after))
    (h : Ends code goal (rest.drop skip) after) : Ends code goal (i.word :: rest) cpu := fun _ here =>
  .later ((step_word fits here).trans (executes _)) (h _ (by rw [← List.drop_drop, here, drop_words]; rfl))

theorem ends_assemble {instructions} (h : Leave post instructions cpu) (ends : ∀ after, post after → Ends code goal rest after) :
    Ends code goal (assemble instructions ++ rest) cpu := by
  induction instructions generalizing cpu with
  | nil => exact ends _ h
  | cons first others ih =>
    obtain ⟨fits, after, effect, h⟩ := h
    refine ends_after (skip := 0) fits (fun _ => ?_) (ih h)
    cases first <;> first | contradiction | simp only [Instruction.execute, effect]; rfl

/-- The registers hold the state, and what the caller left in the others. -/
def Stands (start : Cpu) (framed : Bool) (s : State) (cpu : Cpu) : Prop :=
  cpu.registers 0 = wide s.bpf.a ∧ cpu.registers 4 = wide s.bpf.x ∧ (∀ t, s.t = some t → cpu.registers 5 = wide t) ∧
    (cpu.registers 1 = start.registers 1 ∧ cpu.registers 2 = wide (start.registers 2).toUInt32 ∧ cpu.registers 3 = start.registers 0 ∧
      cpu.registers 31 = start.registers 31 - if framed then 64 else 0) ∧
    Others start.registers cpu.registers ∧ Keeps start.memory (start.registers 31) s.bpf.scratch cpu.memory
where Others (before after : Nat → UInt64) : Prop := ∀ register ≥ 18, register ≠ 31 → after register = before register

@[local simp] theorem others_set {before after : Nat → UInt64} {to value} (h : to < 18 ∨ to = 31) :
    Stands.Others before (fun register => if register = to then value else after register) ↔ Stands.Others before after := by
  unfold Stands.Others; grind

structure Called (start : Cpu) (setting : Setting) : Prop where
  prepared : Prepared start.memory (start.registers 31) (start.registers 0) setting.input
  wire : (start.registers 1).toUInt32 = setting.wire
  length : (start.registers 2).toUInt32.toNat = setting.input.size
  aligned : (start.registers 31).toNat % 16 = 0

attribute [local simp] Leave Instruction.Fits Instruction.effect Operation.apply Cpu.x Cpu.w Cpu.set Cpu.setW Cpu.compare Cpu.load
  Cpu.address copy holder prepare Bpf.Register.arm Bpf.State.set Bpf.State.get Source.value Stands

@[local simp] theorem leave_append {front back} : Leave post (front ++ back) cpu ↔ Leave (Leave post back) front cpu := by
  induction front generalizing cpu <;> simp only [Leave, List.nil_append, List.cons_append, *]

@[local simp] theorem leave_constant {to k} (h : to < 31) : Leave post (constant to k) cpu ↔ post (cpu.set to (wide k)) := by
  have := k.toNat_lt
  have : to ≠ 31 ∧ to < 32 ∧ k.toNat / 65536 < 65536 ∧ k.toNat % 65536 < 65536 := by omega
  unfold constant
  repeat' split
  · simp [this, show k.toNat < 65536 from ‹k < _›]
  · have zero : k.toNat % 65536 = 0 := by simpa using congrArg UInt32.toNat ‹k % 0x10000 = 0›
    simp [this, -UInt32.ofNat_mul, show k.toNat / 65536 * 65536 = k.toNat by omega]
  · have whole : UInt32.ofNat (k.toNat / 65536 * 65536) + UInt32.ofNat (k.toNat % 65536) % 65536 = k := by
      simp only [← UInt32.toNat_inj, UInt32.toNat_add, UInt32.toNat_mod, UInt32.toNat_ofNat', UInt32.reduceToNat]; omega
    simp +contextual [this, -UInt32.ofNat_mul, whole]

@[local simp] theorem leave_compareWith {left k} (h : left < 6) (cpu : Cpu) : Leave post (compareWith left k) cpu ↔
    post ((if k < 0x1000 then cpu else cpu.set 6 (wide k)).compare (wide (cpu.registers left).toUInt32) (wide k)) := by
  have : left ≠ 31 ∧ left ≠ 6 ∧ left < 32 := by omega
  unfold compareWith
  split
  · simp [this, show k.toNat < 4096 from ‹k < _›]
  · simp [this, -UInt64.toUInt32_le]

theorem alu_stands {framed operation source next} (ran : (Action.alu operation source).run setting s = some next) (h : Stands start framed s cpu) :
    Leave (Stands start framed next) (act (.alu operation source)) cpu := by
  obtain ⟨value, given, ran⟩ := Option.bind_eq_some_iff.1 ran
  obtain ⟨_, ⟨⟩⟩ := Option.ite_none_left_eq_some.1 ran
  obtain ⟨a, x, t, kept, others, keeps⟩ := h
  have remainder (a b : UInt32) : a - a / b * b = a % b := by
    rw [UInt32.sub_eq_iff_eq_add, ← UInt32.toNat_inj]; simp [Nat.mod_add_div']
  cases operation <;> cases source <;> simp only [Source.value, Option.some.injEq] at given <;>
    simp [act, alu, Bpf.Operation.apply, remainder, a, x, t value, kept, others, keeps, given]

theorem slot_address (called : Called start setting) {slot : UInt32} (inside : slot.toNat < 16) :
    (start.registers 31 - 64).toNat % 16 = 0 ∧ 4 * slot.toNat < 256 ∧ slot.toNat % 16 = slot.toNat ∧
      (start.registers 31 - 64 + .ofNat (4 * slot.toNat)).toNat = (start.registers 31).toNat - 64 + 4 * slot.toNat := by
  have := called.prepared.unwrapped
  have := called.aligned
  have := (start.registers 31).toNat_lt
  simp only [UInt64.toNat_add, UInt64.toNat_sub, UInt64.toNat_ofNat', UInt64.reduceToNat]; omega

theorem act_stands (called : Called start setting) {action : Action} {next} (ran : action.run setting s = some next) (h : Stands start setting.framed s cpu) :
    Leave (Stands start setting.framed next) (act action) cpu := by
  have ⟨a, x, t, kept, others, keeps⟩ := h
  cases action with
  | alu => exact alu_stands ran h
  | move to source =>
    obtain ⟨value, given, rfl⟩ := Option.map_eq_some_iff.1 ran
    cases to <;> cases source <;> simp only [Source.value, Option.some.injEq] at given <;> simp [act, a, x, t value, kept, others, keeps, given]
  | index source =>
    obtain ⟨value, given, rfl⟩ := Option.map_eq_some_iff.1 ran
    cases source <;> simp only [Source.value, Option.some.injEq] at given <;> simp [act, a, x, t value, kept, others, keeps, given]
  | load size to offset =>
    obtain ⟨value, given, ran⟩ := Option.bind_eq_some_iff.1 ran
    obtain ⟨inside, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 ran
    have loaded := keeps.load called.prepared inside
    have log : size.log < 3 ∧ 2 ^ size.log = size.bytes := by cases size <;> decide
    cases offset with
    | k offset =>
      obtain ⟨_, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 given
      simp only [act]
      split
      · cases to <;> simp [-UInt64.toNat_add, a, x, kept, keeps, log, loaded, show value.toNat < 256 from ‹value < 256›] <;>
          exact (others_set (by decide)).2 others
      · cases to <;> simp [-UInt64.toNat_add, a, x, kept, others, keeps, log, loaded]
    | t => cases to <;> simp [act, -UInt64.toNat_add, a, x, t _ given, kept, others, keeps, log, loaded]
  | swapHalf =>
    obtain ⟨small, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 ran
    have : wide s.bpf.a / 0x10000 = 0 := by simpa [← UInt64.toNat_inj] using show s.bpf.a.toNat < 65536 from small
    simp [act, a, x, kept, others, keeps, this, show Ebpf.swapped 0 2 = 0 from rfl]
  | headerLength => cases ran; simp [act, a, x, kept, others, keeps, shiftLeft_two]
  | fetch to slot =>
    obtain ⟨framed, ran⟩ := Option.ite_none_right_eq_some.1 ran
    obtain ⟨value, found, rfl⟩ := Option.map_eq_some_iff.1 ran
    have found := Option.join_eq_some_iff.1 found
    have address := slot_address called (keeps.size ▸ (Array.getElem?_eq_some_iff.1 found).1)
    cases to <;> simp [act, -UInt64.toNat_add, -UInt64.ofNat_mul, a, x, kept, others, keeps, framed, address, keeps.slots _ _ found]
  | store source slot =>
    obtain ⟨⟨framed, inside⟩, ⟨⟩⟩ := Option.dite_none_right_eq_some.1 ran
    have address := slot_address called (keeps.size ▸ inside)
    obtain ⟨after, stored, keeps⟩ := keeps.store called.prepared inside (s.bpf.get source)
    cases source <;> simp only [Bpf.State.get] at stored keeps <;>
      simp [act, -UInt64.toNat_add, -UInt64.ofNat_mul, a, x, kept, others, keeps, framed, address, stored]
  | length to => cases ran; cases to <;> simp [act, a, x, kept, others, keeps, called.wire]
  | tax | unblind | neg | swapWord => cases ran; simp [act, a, x, kept, others, keeps]

theorem setFlags_sets (called : Called start setting) {framed} {test : Test} {result} (ran : test.run setting s = some result) (h : Stands start framed s cpu) :
    Leave (fun after => Stands start framed s after ∧ (conditionOf test).1.holds after.flags = (result == (conditionOf test).2)) (setFlags test) cpu := by
  have ⟨a, x, t, kept, others, keeps⟩ := h
  cases test with
  | xIsZero => cases ran; simpa [setFlags, conditionOf, Condition.holds, a, x, kept, others, keeps] using t
  | compare comparison source =>
    obtain ⟨value, given, rfl⟩ := Option.map_eq_some_iff.1 ran
    have ite_apply (c : Prop) [Decidable c] (f g : Nat → UInt64) (n) : (if c then f else g) n = if c then f n else g n := by split <;> rfl
    cases comparison <;> cases source <;> simp only [Source.value, Option.some.injEq] at given <;>
      simp [setFlags, conditionOf, Condition.holds, Bpf.Comparison.holds, apply_ite Cpu.registers, apply_ite Cpu.memory, ite_apply,
        apply_ite (Stands.Others _), a, x, kept, others, keeps, given] <;> grind [toUInt32_wide, wide_inj]
  | beyond size offset =>
    obtain ⟨value, given, rfl⟩ := Option.map_eq_some_iff.1 ran
    have := value.toNat_lt
    have : size.bytes ≤ 4 := by cases size <;> decide
    rw [← called.length]
    cases offset with
    | k offset =>
      obtain ⟨small, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 given
      have : value.toNat < 65536 := small
      rw [setFlags, leave_compareWith (by decide)]
      split <;> simp [conditionOf, Condition.holds, a, x, kept, others, keeps, UInt32.le_iff_toNat_le] <;> exact ⟨t, by grind⟩
    | t =>
      simp [setFlags, conditionOf, Condition.holds, a, x, t _ given, kept, others, keeps, UInt64.le_iff_toNat_le]
      grind [Offset.value]

theorem length_write (framed step) : (write framed step).length ≤ 7 := by
  have (to : Nat) (k) : (constant to k).length ≤ 2 := by unfold constant; (repeat' split) <;> simp
  have (source : Source) : (prepare source).length ≤ 2 := by cases source <;> simp [*]
  have (source : Nat) (operation) : (alu source operation).length ≤ 2 := by cases operation <;> simp [alu]
  have (left : Nat) (k) : (compareWith left k).length ≤ 3 := by unfold compareWith; split <;> simp [*]
  cases step with simp only [write]
  | act action => unfold act; split <;> (try simp only [append_eq]) <;> grind
  | branch test => unfold setFlags branch; split <;> simp only [append_eq] <;> grind
  | jump | ret => grind

theorem ends_branch {condition negated distance} (near : distance ≤ 7 * 2 ^ 22)
    (h : Ends code goal (if condition.holds cpu.flags != negated then rest.drop distance else rest) cpu) :
    Ends code goal (assemble (branch condition negated distance) ++ rest) cpu := by
  unfold branch
  split <;> split at h
  · exact ends_after (by simp; omega) (by simp only [Instruction.execute, if_pos ‹(_ != _) = true›, implies_true]) h
  · exact ends_after (skip := 0) (by simp; omega) (by simp only [Instruction.execute, if_neg ‹¬(_ != _) = true›, implies_true]) h
  · exact ends_after (skip := 0) (by simp) (by grind [Instruction.execute]) (ends_after (i := .b _) (by simp; omega) (fun _ => rfl) h)
  · exact ends_after (skip := 1) (by simp) (by grind [Instruction.execute]) h

theorem obeys (called : Called start setting) {value}
    (returns : ∀ s cpu rest, s.bpf.a = value → Stands start setting.framed s cpu → Ends code goal (assemble (write setting.framed .ret) ++ rest) cpu) :
    Obeys setting value 7 fun suffix s => ∀ cpu, Stands start setting.framed s cpu → Ends code goal suffix cpu where
  short step := by simpa [Backend.write] using length_write _ step
  act ran good _ h := ends_assemble (act_stands called ran h) good
  branch {test when distance _ result rest} ran near good _ h := by
    show Ends _ _ (assemble (_ +++ _) ++ _) _
    rw [assemble_eq, append_eq, List.map_append, List.append_assoc, ← assemble_eq, ← assemble_eq]
    refine ends_assemble (setFlags_sets called ran h) fun after ⟨h, holds⟩ => ends_branch near ?_
    have := good _ h
    cases result <;> cases when <;> simpa [holds] using this
  jump near good _ h := ends_after (i := .b _) (by simp; omega) (fun _ => rfl) (good _ h)
  ret result _ h := returns _ _ _ result h

theorem compile_returns {job : Job} {input wire data value} (gives : input.size < 2 ^ 32 → Setting.Gives ⟨input, wire, job.framed⟩ data job.use)
    (small : job.program.size ≤ 2 ^ 19) (ran : Bpf.runOn data job.program = .ok value) : Returns (compile job) input wire value := by
  intro start prepared wire length aligned
  have called : Called start ⟨input, _, job.framed⟩ := ⟨prepared, wire, length, aligned⟩
  refine ends_assemble (instructions := prologue job.framed) ?_
    (good_body (obeys called ?_) (gives (length ▸ UInt32.toNat_lt _)) rfl small ran) 0 (by simp [compile])
  · have : Stands.Others start.registers start.registers := fun _ _ _ => rfl
    cases job.framed <;> simpa [prologue, this, Bpf.State.initial] using Keeps.initial
  · intro s cpu rest result ⟨a, _, _, kept, others, keeps⟩
    generalize job.framed = framed at kept ⊢
    rw [show assemble (write framed .ret) ++ rest = assemble (if framed then [.add64 31 31 64] else []) ++ Instruction.ret.word :: rest by
      cases framed <;> rfl]
    refine ends_assemble (post := fun after => after.registers 0 = wide value ∧ after.registers 31 = start.registers 31 ∧
      Stands.Others start.registers after.registers ∧ after.memory = cpu.memory) ?_ fun after ⟨a, stack, others, memory⟩ offset here => ?_
    · cases framed <;> simp [a, result, kept, others]
    · refine .later (step_word (i := .ret) trivial here) (.now ⟨by rw [others 30 (by omega) (by omega)], by simp [a], ?_, memory ▸ keeps.outside⟩)
      exact fun register _ => if h : register = 31 then h ▸ stack else others _ ‹_› h

end Limen.Arm
