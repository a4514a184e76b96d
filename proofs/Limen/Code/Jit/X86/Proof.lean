import Limen.Code.Jit.Frame
import Limen.Code.Jit.X86.Backend
import Limen.Code.Jit.X86.Decodes

/-! The back end for x86-64 obeys the rules. -/
namespace Limen.X86
open Jit Wide
open Ebpf (signExtended)

def effects (cpu : Cpu) : List Asm → Option Cpu
  | [] => some cpu
  | first :: rest => (first.meaning.effect cpu).bind (effects · rest)

/-- Wherever the code ends in `suffix`, running that reaches the goal. -/
def Ends (code : List UInt8) (goal : Place × Cpu → Prop) (suffix : List UInt8) (cpu : Cpu) : Prop :=
  ∀ offset, code.drop offset = suffix → Eventually (step code) goal (.code offset, cpu)

variable {code rest : List UInt8} {goal : Place × Cpu → Prop} {start cpu : Cpu} {setting : Setting} {s : State}

theorem ends_after {asm : Asm} {skip after} (executes : ∀ next, asm.meaning.execute next cpu = some (.code (next + skip), after))
    (h : Ends code goal (rest.drop skip) after) : Ends code goal (asm.bytes ++ rest) cpu := fun offset here =>
  .later (by simp only [step, here, asm.decodes rest]; exact executes _) (h (offset + asm.bytes.length + skip) (by simp [← List.drop_drop, here]))

theorem ends_assemble {asms after} (ran : effects cpu asms = some after) (h : Ends code goal rest after) : Ends code goal (assemble asms ++ rest) cpu := by
  induction asms generalizing cpu with
  | nil => cases ran; exact h
  | cons first others ih =>
    obtain ⟨_, effect, ran⟩ := Option.bind_eq_some_iff.1 ran
    rw [assemble, append_eq, List.append_assoc]
    exact ends_after (skip := 0) (execute_of_effect effect) (ih ran)

/-- The registers hold the state, and what the caller left in the others. -/
def Stands (start : Cpu) (s : State) (cpu : Cpu) : Prop :=
  cpu.registers 0 = wide s.bpf.a ∧ cpu.registers 1 = wide s.bpf.x ∧ (∀ t, s.t = some t → cpu.registers 2 = wide t) ∧
    cpu.registers 8 = wide (start.registers 2).toUInt32 ∧
    (∀ register ∈ [3, 4, 5, 6, 7, 12, 13, 14, 15], cpu.registers register = start.registers register) ∧
    Keeps start.memory (start.registers 4) s.bpf.scratch cpu.memory

structure Called (start : Cpu) (setting : Setting) : Prop where
  prepared : Prepared start.memory (start.registers 4) (start.registers 7) setting.input
  wire : (start.registers 6).toUInt32 = setting.wire
  length : (start.registers 2).toUInt32.toNat = setting.input.size

theorem widened_mod (k : UInt32) : widened k.toUInt8 % 32 = k % 32 := by
  unfold widened; split <;> simp [← UInt32.toNat_inj] <;> omega

theorem shifts_widened (a k : UInt32) : a <<< widened k.toUInt8 = a <<< k ∧ a >>> widened k.toUInt8 = a >>> k := by
  have := congrArg UInt32.toNat (widened_mod k)
  simp at this
  simp [← UInt32.toNat_inj, this]

theorem slot_address {stack : UInt64} {slot : UInt32} (room : 64 ≤ stack.toNat) (inside : slot.toNat < 16) :
    (stack + signExtended (widened (slotOffset slot))).toNat = stack.toNat - 64 + 4 * slot.toNat := by
  have : ∀ slot : Fin 16, (signExtended (widened (slotOffset (.ofNat slot)))).toNat = 2 ^ 64 - 64 + 4 * slot := by decide
  have := this ⟨_, inside⟩
  have := stack.toNat_lt
  simp_all only [UInt32.ofNat_toNat, UInt64.toNat_add]; omega

attribute [local simp] effects Asm.meaning Binary.meaning Instruction.effect Result.value Operand.value Operation.apply Width.cut
  Cpu.set Name.number Bpf.Register.x86 Address.value Bpf.State.set Bpf.State.get Source.value Stands

theorem effect_move {source : Source} {value} (given : source.value s = some value) (h : Stands start s cpu) (to) :
    ∃ flags, (move to source).meaning.effect cpu = some (cpu.set to.number (wide value) flags) := by
  obtain ⟨_, x, t, _⟩ := h
  cases source with simp only [move, Source.value, Option.some.injEq] at given ⊢
  | k => split <;> simp_all <;> rfl
  | x => simp [x, given]; rfl
  | t => simp [t _ given]; rfl

theorem alu_stands {operation source next} (ran : (Action.alu operation source).run setting s = some next) (h : Stands start s cpu) :
    ∃ after, effects cpu (alu source operation) = some after ∧ Stands start next after := by
  obtain ⟨value, given, ran⟩ := Option.bind_eq_some_iff.1 ran
  obtain ⟨divisor, ⟨⟩⟩ := Option.ite_none_left_eq_some.1 ran
  have ⟨_, moved⟩ := effect_move given h .r9d
  obtain ⟨a, x, t, length, kept, keeps⟩ := h
  simp at kept
  cases operation with simp only [alu]
  | div | mod =>
    simp only [effects, moved]
    simp [Bpf.Operation.divides] at divisor
    simp [Bpf.Operation.apply, a, x, length, kept, keeps, divisor]
  | _ =>
    cases source <;> simp only [Source.value, Option.some.injEq] at given <;>
      simp [binary, shift, Bpf.Operation.apply, shifts_widened, a, x, t value, length, kept, keeps, given]

theorem act_stands (called : Called start setting) {action : Action} {next} (ran : action.run setting s = some next) (h : Stands start s cpu) :
    ∃ after, effects cpu (act action) = some after ∧ Stands start next after := by
  have ⟨a, x, t, length, kept, keeps⟩ := h
  have wire := called.wire
  simp at kept
  cases action with
  | alu => exact alu_stands ran h
  | move to source =>
    obtain ⟨value, given, rfl⟩ := Option.map_eq_some_iff.1 ran
    have ⟨_, moved⟩ := effect_move given h to.x86
    simp only [act, effects, moved]
    cases to <;> simp [a, x, length, kept, keeps]
  | index source =>
    obtain ⟨value, given, rfl⟩ := Option.map_eq_some_iff.1 ran
    have ⟨_, moved⟩ := effect_move given h .r9d
    cases source <;> simp only [act, effects, moved] <;> simp at given <;> simp [a, x, length, kept, keeps, given]
  | load size to offset =>
    obtain ⟨value, given, ran⟩ := Option.bind_eq_some_iff.1 ran
    obtain ⟨inside, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 ran
    have loaded := keeps.load called.prepared inside
    cases offset with
    | k offset =>
      obtain ⟨small, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 given
      have small := signExtended_small (Nat.lt_trans small (by decide))
      cases to <;> simp [act, -UInt64.toNat_add, a, x, length, kept, keeps, small, loaded]
    | t => cases to <;> simp [act, -UInt64.toNat_add, a, x, t _ given, length, kept, keeps, show signExtended 0 = 0 from rfl, loaded]
  | swapHalf =>
    obtain ⟨small, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 ran
    have : wide s.bpf.a % 0x10000 = wide s.bpf.a := by simpa [← UInt64.toNat_inj] using show s.bpf.a.toNat < 65536 from small
    have narrow : wide (Ebpf.swapped (wide s.bpf.a) 2).toUInt32 = _ := toUInt32_toUInt64_of_lt (by rw [toNat_swapped_two]; omega)
    simp [act, a, x, length, kept, keeps, this, narrow]
  | headerLength =>
    cases ran; simp [act, a, x, length, kept, keeps, show widened 2 = 2 from rfl, shiftLeft_two]
  | fetch to slot =>
    obtain ⟨value, found, rfl⟩ := Option.map_eq_some_iff.1 (Option.ite_none_right_eq_some.1 ran).2
    have found := Option.join_eq_some_iff.1 found
    have address := slot_address called.prepared.unwrapped.2 (keeps.size ▸ (Array.getElem?_eq_some_iff.1 found).1)
    cases to <;> simp [act, -UInt64.toNat_add, a, x, length, kept, keeps, address, keeps.slots _ _ found]
  | store source slot =>
    obtain ⟨⟨_, inside⟩, ⟨⟩⟩ := Option.dite_none_right_eq_some.1 ran
    have address := slot_address called.prepared.unwrapped.2 (keeps.size ▸ inside)
    obtain ⟨after, stored, keeps⟩ := keeps.store called.prepared inside (s.bpf.get source)
    cases source <;> simp only [Bpf.State.get] at stored keeps <;> simp [act, -UInt64.toNat_add, a, x, length, kept, keeps, address, stored]
  | length to => cases ran; cases to <;> simp [act, a, x, length, kept, keeps, ← wire]
  | tax | unblind | neg | swapWord => cases ran; simp [act, a, x, length, kept, keeps]

theorem setFlags_sets (called : Called start setting) {test : Test} {result} (ran : test.run setting s = some result) (h : Stands start s cpu) :
    ∃ after, effects cpu (setFlags test) = some after ∧ Stands start s after ∧
      after.flags.map (conditionOf test).1.holds = some (result == (conditionOf test).2) := by
  have ⟨a, x, t, length, kept, keeps⟩ := h
  simp at kept
  cases test with
  | xIsZero => cases ran; simpa [setFlags, conditionOf, Condition.holds, a, x, length, kept, keeps] using t
  | compare comparison source =>
    obtain ⟨value, given, rfl⟩ := Option.map_eq_some_iff.1 ran
    cases comparison <;> cases source <;> simp only [Source.value, Option.some.injEq] at given <;>
      simp [setFlags, binary, conditionOf, Condition.holds, Bpf.Comparison.holds, a, x, length, kept, keeps, given] <;> grind [toUInt32_wide, wide_inj]
  | beyond size offset =>
    obtain ⟨value, given, rfl⟩ := Option.map_eq_some_iff.1 ran
    have := value.toNat_lt
    have : size.bytes ≤ 4 := by cases size <;> decide
    rw [← called.length]
    cases offset with
    | k offset =>
      obtain ⟨small, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 given
      have : value.toNat < 65536 := small
      simp [setFlags, conditionOf, Condition.holds, a, x, length, kept, keeps, -UInt64.toUInt32_lt]
      simp [UInt32.lt_iff_toNat_lt]
      exact ⟨t, by omega⟩
    | t =>
      have : (signExtended (widened (.ofNat size.bytes))).toNat = size.bytes := by cases size <;> decide
      simp [setFlags, conditionOf, Condition.holds, a, x, t _ given, length, kept, keeps, UInt64.lt_iff_toNat_lt, this]
      exact ⟨by grind [Offset.value], by omega⟩

theorem target_forward {distance} (near : distance ≤ 32 * 2 ^ 22) (next) : target next (.ofNat distance) = some (next + distance) := by
  have : (UInt32.ofNat distance).toNat = distance := by simp; omega
  rw [target, if_pos (by rw [UInt32.lt_iff_toNat_lt, this]; simp; omega), this]

theorem length_write (step) : (write step).length ≤ 32 := by
  cases step with
  | act action =>
    have : (act action).length ≤ 4 := by unfold act alu shift; (repeat' split) <;> simp
    exact Nat.le_trans (length_assemble _) (by omega)
  | branch test =>
    have : (setFlags test).length ≤ 2 := by unfold setFlags; split <;> simp
    rw [write, append_eq, List.length_append]
    exact Nat.le_trans (Nat.add_le_add (length_assemble _) (Asm.length_bytes _)) (by omega)
  | jump => exact Nat.le_trans (Asm.length_bytes _) (by omega)
  | ret => decide

theorem obeys (called : Called start setting) {value}
    (returns : ∀ s cpu rest, s.bpf.a = value → Stands start s cpu → Ends code goal (Asm.ret.bytes ++ rest) cpu) :
    Obeys setting value 32 fun suffix s => ∀ cpu, Stands start s cpu → Ends code goal suffix cpu where
  short := length_write
  act ran good _ h := have ⟨_, ran, h⟩ := act_stands called ran h; ends_assemble ran (good _ h)
  branch {test when distance _ result rest} ran near good _ h := by
    obtain ⟨after, ran, h, flags⟩ := setFlags_sets called ran h
    obtain ⟨flags, known, holds⟩ := Option.map_eq_some_iff.1 flags
    show Ends _ _ (write _ ++ _) _
    rw [write, append_eq, List.append_assoc]
    refine ends_assemble ran (ends_after (skip := if result = when then distance else 0) (after := after) (fun next => ?_) ?_)
    · simp only [Asm.meaning, Instruction.execute, known, Immediate.value_of, target_forward near]
      cases result <;> cases when <;> simp [holds]
    · split <;> simp_all only [if_true, if_false, List.drop_zero]
  jump near good _ h := ends_after (by simp [Instruction.execute, target_forward near]) (good _ h)
  ret result _ h := returns _ _ _ result h

theorem compile_returns {job : Job} {input wire data value} (gives : input.size < 2 ^ 32 → Setting.Gives ⟨input, wire, job.framed⟩ data job.use)
    (small : job.program.size ≤ 2 ^ 19) (ran : Bpf.runOn data job.program = .ok value) : Returns (compile job) input wire value := by
  intro start back prepared wire length returnAddress
  have called : Called start ⟨input, _, job.framed⟩ := ⟨prepared, wire, length⟩
  refine ends_assemble (asms := [.mov .r8d .edx, .clear .eax, .clear .ecx]) (by simp; rfl)
    (good_body (obeys called ?_) (gives (length ▸ UInt32.toNat_lt _)) rfl small ran _ ?_) 0 (by simp [compile])
  · intro s cpu rest result ⟨a, _, _, _, kept, keeps⟩ offset here
    simp at kept
    have loaded : cpu.memory.load (start.registers 4).toNat 8 = some back :=
      (Memory.load_congr fun _ _ _ => keeps.outside _ (by unfold InFrame; omega)).trans returnAddress
    refine .later (by simp only [step, here, Asm.ret.decodes rest]; simp [Instruction.execute, kept, loaded]; rfl) (.now ?_)
    simpa [a, result, kept] using keeps.outside
  · simpa [Bpf.State.initial] using Keeps.initial

end Limen.X86
