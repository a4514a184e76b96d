import Limen.Code.Kernel.Check

/-! Machine code that the checker accepts returns what its eBPF returns. -/
namespace Limen.Kernel
open X86 (Cpu Width Result)
open Ebpf (signExtended swapped)

/-- One call of the code, which should return `value`. -/
structure Call where
  subject : Subject
  code : List UInt8
  start : Cpu
  data : UInt64
  record : Ebpf.Record
  value : UInt32
  tails : ∀ offset, subject.tails.getD offset [] = code.drop offset
  called : Called start data record

namespace Call
variable (c : Call)

def Kept (cpu : Cpu) : Prop :=
  cpu.memory = c.start.memory ∧ ∀ register, c.subject.frame.mustKeep register → cpu.registers register = c.start.registers register

def Ends (offset : Nat) (cpu : Cpu) : Prop :=
  Eventually (X86.step c.code) (fun (place, after) =>
    (∃ offset, place = .code offset ∧ (c.subject.frame.epilogue.on (c.code.drop offset)).isSome) ∧
      (after.registers 0).toUInt32 = c.value ∧ c.Kept after) (.code offset, cpu)

def Good (pair : Pair) : Prop := ∀ registers cpu, Mirrors c.data c.record registers cpu → c.Kept cpu →
  Ebpf.run c.record c.subject.program pair.1 registers = .ok c.value → c.Ends pair.2 cpu

variable {c} {cpu : Cpu} {registers after : Ebpf.Registers}

theorem Kept.set (h : c.Kept cpu) {to} (free : ¬c.subject.frame.mustKeep to) (value) {flags} : c.Kept (cpu.set to value flags) :=
  ⟨h.1, fun register kept => (if_neg (by grind)).trans (h.2 register kept)⟩

theorem ends_step {offset instruction next to after} (found : c.subject.fetch offset = some (instruction, next))
    (executes : instruction.execute next cpu = some (.code to, after)) (h : c.Ends to after) : c.Ends offset cpu := by
  rw [Subject.fetch, c.tails] at found
  split at found <;> cases found
  exact .later (by simp only [X86.step, ‹X86.instruction.on _ = _›]; exact executes) h

theorem ends_assign {offset width to result next word} (found : c.subject.fetch offset = some (.assign width to result, next))
    (gives : (result.value cpu width (cpu.registers to)).map width.cut = some word) (h : ∀ flags, c.Ends next (cpu.set to word flags)) : c.Ends offset cpu := by
  obtain ⟨_, given, rfl⟩ := Option.map_eq_some_iff.1 gives
  exact ends_step found (by simp [X86.Instruction.execute, X86.Instruction.effect, given]; rfl) (h _)

theorem target_of_near {next displacement to} (h : nearTarget next displacement = some to) : X86.target next displacement = some to := by
  unfold nearTarget at h
  exact (Option.ite_none_right_eq_some.1 h).2

theorem ends_settle {offset jumps} (h : c.Ends (c.subject.settle offset jumps) cpu) : c.Ends offset cpu := by
  fun_induction c.subject.settle offset jumps <;> try exact h
  rename_i fetched _ near ih
  exact ends_step fetched (by simp [X86.Instruction.execute, target_of_near near]) (ih h)

theorem value_of_spells (h : Mirrors c.data c.record registers cpu) (kept : c.Kept cpu) {instruction to skip skipped width result}
    (sets : destination instruction = some (to, skip)) (spelled : spells to width result instruction)
    (stepped : Ebpf.step c.record registers instruction = .next skipped after) :
    ∃ value word, after = registers.set to value ∧ Is c.data c.record value word ∧
      (result.value cpu width (cpu.registers (home to))).map width.cut = some word := by
  cases instruction with (cases sets) <;> simp only [Ebpf.step] at stepped
  | wide => cases stepped; exact ⟨_, _, rfl, rfl, value_of_isConstant spelled⟩
  | move _ operand =>
    cases operand with
    | constant => cases stepped; exact ⟨_, _, rfl, rfl, value_of_isConstant spelled⟩
    | register source =>
      obtain ⟨rfl, rfl⟩ := of_decide_eq_true spelled
      split at stepped <;> cases stepped
      exact ⟨_, _, rfl, h source, rfl⟩
  | alu =>
    have own := h to
    split at stepped
    · cases stepped
      exact ⟨_, _, rfl, by rw [h.number ‹_›]; rfl, value_of_isArithmetic h spelled ‹_›⟩
    · rename_i pointer given
      split at stepped <;> cases stepped
      obtain ⟨rfl, small⟩ := ‹_ ∧ _›
      rw [pointer] at own
      exact ⟨_, _, rfl, ⟨by simp [own.1, Ebpf.Operator.apply], small⟩, value_of_isArithmetic h spelled given⟩
    · contradiction
  | mask =>
    obtain ⟨rfl, spelling⟩ := of_decide_eq_true spelled
    split at stepped <;> cases stepped
    obtain rfl | rfl := spelling <;> refine ⟨_, _, rfl, rfl, congrArg some ?_⟩ <;>
      simp only [Width.cut, X86.Operation.apply, UInt64.toUInt32_and, toUInt32_signExtended, UInt32.toUInt32_toUInt64, h.number ‹_›]
  | swap =>
    obtain ⟨rfl, rfl⟩ := of_decide_eq_true spelled
    split at stepped <;> cases stepped
    refine ⟨_, _, rfl, rfl, congrArg some ?_⟩
    rw [h.number ‹_›]
    cases width
    · exact toUInt32_toUInt64_of_lt (by rw [if_pos rfl, toNat_swapped_four]; omega)
    · rfl
  | load _ base offset bytes =>
    obtain ⟨rfl, near, narrow⟩ := of_decide_eq_true spelled
    have own := h base
    split at stepped <;> try contradiction
    · rename_i start pointer
      rw [pointer] at own
      split at stepped <;> cases stepped
      have := c.called.unwrapped
      have address : (X86.Address.value cpu ⟨home base, 4, 0, .ofNat offset⟩).toNat = c.data.toNat + (start + offset) := by
        rw [X86.Address.value, own.1, signExtended_small (by simp; omega)]; simp [wide]; omega
      refine ⟨_, _, rfl, rfl, ?_⟩
      rw [Result.value, X86.Operand.value, address, kept.1, c.called.holds.load ‹_›]
      cases width
      · have narrow : bytes ≤ 4 := by simpa using narrow
        exact congrArg some (toUInt32_toUInt64_of_lt (Nat.lt_of_lt_of_le (littleEndian_lt _ _ narrow) (Nat.pow_le_pow_right (by omega) narrow)))
      · rfl
    · rw [‹registers[base] = _›] at own; contradiction

theorem set_set (cpu : Cpu) (to a b earlier flags) : (cpu.set to a earlier).set to b flags = cpu.set to b flags := by simp +contextual [Cpu.set]

theorem swapped_by_shift (a : UInt64) : ((swapped a 4).toUInt32.toUInt64.toUInt32 >>> 16).toUInt64.toUInt32.toUInt64 = swapped a 2 := by
  simp only [UInt32.toUInt32_toUInt64, ← UInt64.toNat_inj, UInt32.toNat_toUInt64, UInt32.toNat_shiftRight, UInt64.toNat_toUInt32,
    toNat_swapped_two, toNat_swapped_four, Nat.shiftRight_eq_div_pow, UInt32.reduceToNat, Nat.reduceMod]
  have small (n : Nat) : n % 256 < 256 := by omega
  have ⟨first, second, third, fourth⟩ := And.intro (small a.toNat) (And.intro (small (a.toNat / 256)) (And.intro (small (a.toNat / 65536)) (small (a.toNat / 16777216))))
  generalize a.toNat % 256 = p, a.toNat / 256 % 256 = q, a.toNat / 65536 % 256 = r, a.toNat / 16777216 % 256 = s at first second third fourth
  omega

theorem swapped_by_rotation (a : UInt64) : ((a - a % 0x10000 + swapped a 2) &&& 0xffff).toUInt32.toUInt64 = swapped a 2 := by
  have small : (swapped a 2).toNat < 65536 := by rw [toNat_swapped_two]; omega
  generalize swapped a 2 = low at small
  have := a.toNat_lt
  have high : (a - a % 0x10000).toNat = a.toNat - a.toNat % 65536 := UInt64.toNat_sub_of_le _ _ (Nat.mod_le ..)
  have masked (n : Nat) : n &&& 65535 = n % 65536 := Nat.and_two_pow_sub_one_eq_mod n 16
  simp only [← UInt64.toNat_inj, UInt32.toNat_toUInt64, UInt64.toNat_toUInt32, UInt64.toNat_and, UInt64.toNat_add, high, UInt64.reduceToNat, masked]
  omega

theorem ends_afterAssignment (h : Mirrors c.data c.record registers cpu) (kept : c.Kept cpu) {instruction to skip skipped offset next}
    (sets : destination instruction = some (to, skip)) (found : c.subject.afterAssignment to instruction offset = some next)
    (stepped : Ebpf.step c.record registers instruction = .next skipped after)
    (ends : ∀ word flags, Mirrors c.data c.record after (cpu.set (home to) word flags) → c.Ends next (cpu.set (home to) word flags)) : c.Ends offset cpu := by
  unfold Subject.afterAssignment at found
  split at found <;> try contradiction
  rename_i first
  obtain ⟨same, found⟩ := Option.ite_none_left_eq_some.1 found
  cases Decidable.not_not.1 same
  split at found
  · cases found
    obtain ⟨_, _, rfl, is, gives⟩ := value_of_spells h kept sets ‹_› stepped
    exact ends_assign first gives fun _ => ends _ _ (h.set is)
  split at found <;> try contradiction
  rename_i second
  obtain ⟨⟨rfl, rfl, rfl, spelling⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 found
  simp only [Ebpf.step] at stepped
  split at stepped <;> cases stepped
  rename_i a number
  have ends (flags) := ends _ flags (h.set (value := .number (swapped a 2)) rfl)
  obtain ⟨rfl, rfl, rfl⟩ | ⟨rfl, rfl, rfl⟩ := spelling <;>
    refine ends_assign first rfl (fun _ => ends_assign (word := swapped a 2) second (congrArg some ?_) fun _ => by rw [set_set]; exact ends _) <;>
    simp only [Cpu.set, if_true, h.number number, Width.cut, X86.Operation.apply, toUInt32_signExtended]
  · exact swapped_by_shift a
  · exact swapped_by_rotation a

theorem flags_of_compares (h : Mirrors c.data c.record registers cpu) {test left right skip skipped instruction}
    (compares : Subject.compares test left right instruction) (stepped : Ebpf.step c.record registers (.jump test left right skip) = .next skipped after) :
    ∃ flags, (∀ next, instruction.execute next cpu = some (.code next, { cpu with flags := some flags })) ∧ after = registers ∧
      skipped = if (Subject.conditionOf test.relation).holds flags != test.negated then skip else 0 := by
  obtain ⟨width, word, narrow, is, executes⟩ : ∃ (width : Width) (word : UInt64), (width = .w32 ↔ test.narrow) ∧ Is c.data c.record (right.value registers) word ∧
      instruction.effect cpu = some { cpu with flags := some ⟨width.cut (cpu.registers (home left)) < width.cut word, width.cut (cpu.registers (home left)) = width.cut word⟩ } := by
    unfold Subject.compares at compares
    split at compares <;> try contradiction
    · obtain ⟨narrow, rfl, same⟩ := of_decide_eq_true compares
      obtain ⟨word, found, is⟩ := h.operand same
      exact ⟨_, word, narrow, is, by rw [X86.Instruction.effect, found]; rfl⟩
    · obtain ⟨narrow, rfl, rfl, rfl⟩ := of_decide_eq_true compares
      have (width : Width) : width.cut 0 = 0 := by cases width <;> rfl
      exact ⟨_, 0, narrow, rfl, by simp [X86.Instruction.effect, X86.Operand.value, this]⟩
  refine ⟨_, X86.execute_of_effect executes, ?_⟩
  have own := h left
  have holds (relation) (a b : UInt64) : (Subject.conditionOf relation).holds ⟨a < b, a = b⟩ = relation.holds a b := by
    cases relation <;> simp [Subject.conditionOf, X86.Condition.holds, Ebpf.Relation.holds] <;> grind
  simp only [Ebpf.step] at stepped
  rw [holds]
  split at stepped <;> cases stepped <;> rw [‹registers[left] = _›] at own <;> rw [‹right.value registers = _›] at is <;> refine ⟨rfl, ?_⟩
  · cases own; cases is
    cases width <;> simp at narrow <;> simp only [Ebpf.Test.passes, Width.cut, narrow] <;> grind
  · have := c.called.unwrapped
    cases is
    cases width <;> simp at narrow
    have (offset : Nat) (_ : offset < 0x10000) : c.data + .ofNat offset ≤ c.data + .ofNat c.record.size ↔ offset ≤ c.record.size := by
      simp [UInt64.le_iff_toNat_le]; omega
    simp only [Width.cut, Ebpf.Relation.holds, own.1, this _ own.2]; grind

theorem run_ok {record program pc value} (h : Ebpf.run record program pc registers = .ok value) {instruction} (found : program[pc]? = some instruction) :
    Ebpf.step record registers instruction = .done value ∨
      ∃ skip after, Ebpf.step record registers instruction = .next skip after ∧ Ebpf.run record program (pc + 1 + skip) after = .ok value := by
  obtain ⟨inside, rfl⟩ := Array.getElem?_eq_some_iff.1 found
  rw [Ebpf.run, dif_pos inside] at h
  split at h
  · exact .inr ⟨_, _, ‹_›, h⟩
  all_goals simp_all

theorem run_sets {record program pc value} (h : Ebpf.run record program pc registers = .ok value) {instruction to skip} (found : program[pc]? = some instruction)
    (sets : destination instruction = some (to, skip)) :
    ∃ after, Ebpf.step record registers instruction = .next skip after ∧ Ebpf.run record program (pc + 1 + skip) after = .ok value := by
  obtain stepped | ⟨skipped, after, stepped, ran⟩ := run_ok h found
  · cases instruction <;> cases sets <;> simp only [Ebpf.step] at stepped <;> (repeat' split at stepped) <;> contradiction
  · obtain rfl : skipped = skip := by
      cases instruction <;> cases sets <;> simp only [Ebpf.step] at stepped <;> (repeat' split at stepped) <;> cases stepped <;> rfl
    exact ⟨after, stepped, ran⟩

theorem good_afterSum {to skip instruction pc offset next} (here : c.subject.program[pc]? = some instruction) (sets : destination instruction = some (to, skip))
    (free : ¬c.subject.frame.mustKeep (home to)) (found : c.subject.afterSum to instruction pc offset = some next) (good : c.Good (pc + 2, next)) : c.Good (pc, offset) := by
  intro registers cpu h kept ran
  unfold Subject.afterSum at found
  split at found <;> try contradiction
  rename_i source _ value _ address _ adds fetched
  obtain ⟨⟨rfl, rfl, shape, rfl⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 found
  cases sets
  obtain ⟨_, moved, ran⟩ := run_sets ran here rfl
  obtain ⟨_, added, ran⟩ := run_sets ran adds rfl
  obtain ⟨_, word, rfl, is, gives⟩ := value_of_spells h kept (width := .w64) (result := .mov (.register (home source))) rfl (by simp [spells]) moved
  obtain ⟨_, sum, rfl, is', gives'⟩ := value_of_spells (h.set is (flags := none)) (kept.set free _) (width := .w64) (result := .alu .add (.immediate address.displacement)) rfl
    (by simp [spells, isArithmetic, isOperator, isOperand]) added
  refine ends_assign fetched ?_ fun flags => good _ _ (set_set cpu _ word sum none flags ▸ (h.set is).set is') (kept.set free sum) ran
  cases gives; cases gives'
  rw [shape]; simp [Result.value, X86.Address.value, Width.cut, X86.Operation.apply, Cpu.set]

theorem step_inclusive (record test left right skip) :
    Ebpf.step record registers (.jump (Subject.inclusive test right).1 left (Subject.inclusive test right).2 skip) =
      Ebpf.step record registers (.jump test left right skip) := by
  unfold Subject.inclusive
  repeat' split
  all_goals try rfl
  rename_i k less small
  have (a : UInt64) : Ebpf.Test.passes { test with relation := .lessOrEqual } a (k - 1) = test.passes a k := by
    have : 0 < k.toNat ∧ k.toNat < 0x80000000 := small
    have lower : (k - 1).toNat = k.toNat - 1 := UInt64.toNat_sub_of_le _ _ this.1
    generalize k - 1 = below at lower
    simp only [Ebpf.Test.passes, less, Ebpf.Relation.holds, UInt64.le_iff_toNat_le, UInt64.lt_iff_toNat_lt, UInt32.toNat_toUInt64, UInt64.toNat_toUInt32]
    congr 3 <;> exact propext (by omega)
  simp only [Ebpf.step, Ebpf.Operand.value]
  cases registers[left] <;> simp only [this]

theorem ends_afterJump (h : Mirrors c.data c.record registers cpu) (kept : c.Kept cpu) {test left right skip pc offset pairs}
    (found : c.subject.afterJump test left right skip pc offset = some pairs) (good : ∀ pair ∈ pairs, c.Good pair)
    (step : Ebpf.step c.record registers (.jump test left right skip) = .done c.value ∨ ∃ skipped after,
      Ebpf.step c.record registers (.jump test left right skip) = .next skipped after ∧
        Ebpf.run c.record c.subject.program (pc + 1 + skipped) after = .ok c.value) : c.Ends offset cpu := by
  simp only [Subject.afterJump, Option.bind_eq_bind, Option.bind_eq_some_iff] at found
  obtain ⟨⟨first, middle⟩, fetched, ⟨second, next⟩, fetched', found⟩ := found
  cases second with dsimp only at found | jcc => ?_ | _ => cases found
  obtain ⟨to, target, found⟩ := Option.bind_eq_some_iff.1 found
  obtain ⟨⟨compares, rfl, rfl⟩, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 found
  obtain done | ⟨_, _, stepped, ran⟩ := step
  · simp only [Ebpf.step] at done; split at done <;> contradiction
  obtain ⟨flags, executes, rfl, rfl⟩ := flags_of_compares h compares stepped
  refine ends_step fetched (executes _) ?_
  split at ran <;> rename_i taken
  · exact ends_step fetched' (by simp [-bne_iff_ne, X86.Instruction.execute, taken, target_of_near target]) (good _ (.head _) _ { cpu with flags := flags } h kept ran)
  · exact ends_step fetched' (by simp [-bne_iff_ne, X86.Instruction.execute, taken]) (good _ (.tail _ (.head _)) _ { cpu with flags := flags } h kept ran)

theorem zero_flag {result : Result} (sets : (result.flags 0 0).isSome) (old new) : ∃ carry, result.flags old new = some ⟨carry, new = 0⟩ := by
  unfold Result.flags at sets ⊢
  split <;> first | exact ⟨_, rfl⟩ | simp_all

theorem good_afterFlags {to skip instruction pc offset pairs} (here : c.subject.program[pc]? = some instruction) (sets : destination instruction = some (to, skip))
    (free : ¬c.subject.frame.mustKeep (home to)) (found : c.subject.afterFlags to instruction (pc + 1 + skip) offset = some pairs)
    (good : ∀ pair ∈ pairs, c.Good pair) : c.Good (pc, offset) := by
  intro registers cpu h kept ran
  unfold Subject.afterFlags at found
  split at found <;> try cases found
  rename_i test left _ leap width _ result _ jumps first
  split at found <;> try cases found
  rename_i second
  obtain ⟨⟨rfl, rfl, rfl, rfl, equal, narrow, spelled, flagged⟩, mapped⟩ := Option.ite_none_right_eq_some.1 found
  obtain ⟨target, near, rfl⟩ := Option.map_eq_some_iff.1 mapped
  obtain ⟨_, stepped, ran⟩ := run_sets ran here sets
  obtain ⟨value, _, rfl, is, gives⟩ := value_of_spells h kept sets spelled stepped
  obtain ⟨raw, given, rfl⟩ := Option.map_eq_some_iff.1 gives
  obtain ⟨carry, flags⟩ := zero_flag flagged (width.cut (cpu.registers (home left))) (width.cut raw)
  refine ends_step first (X86.execute_of_effect (by rw [X86.Instruction.effect, given, Option.map_some, flags]) _) ?_
  have passes : test.passes (width.cut raw) 0 = (decide (width.cut raw = 0) != test.negated) := by
    have : test.narrow → (width.cut raw).toUInt32.toUInt64 = width.cut raw := fun h => by rw [narrow h]; simp only [Width.cut, UInt32.toUInt32_toUInt64]
    simp only [Ebpf.Test.passes, equal, Ebpf.Relation.holds, show (0 : UInt64).toUInt32.toUInt64 = 0 from rfl]
    generalize (width.cut raw).toUInt32.toUInt64 = low at this
    grind
  have step := run_ok ran jumps
  simp only [Ebpf.step, Ebpf.Operand.value, Fin.getElem_fin, Vector.getElem_set_self] at step
  cases value <;> simp only [reduceCtorEq, false_and, exists_false, or_self, false_or] at step
  obtain ⟨_, _, ⟨⟩, ran⟩ := step
  obtain rfl : width.cut raw = _ := is
  rw [passes] at ran
  split at ran <;> rename_i taken
  · exact ends_step second (by simp [-bne_iff_ne, X86.Instruction.execute, X86.Condition.holds, Cpu.set, taken, target_of_near near])
      (good _ (.head _) _ _ (h.set (value := .number (width.cut raw)) rfl (flags := some ⟨carry, width.cut raw = 0⟩)) (kept.set free _) ran)
  · exact ends_step second (by simp [-bne_iff_ne, X86.Instruction.execute, X86.Condition.holds, Cpu.set, taken])
      (good _ (.tail _ (.head _)) _ _ (h.set (value := .number (width.cut raw)) rfl (flags := some ⟨carry, width.cut raw = 0⟩)) (kept.set free _) ran)

theorem good_successors {pc offset instruction pairs} (here : c.subject.program[pc]? = some instruction)
    (found : c.subject.successors pc offset instruction = some pairs) (good : ∀ pair ∈ pairs, c.Good pair) : c.Good (pc, offset) := by
  intro registers cpu h kept ran
  have step := run_ok ran here
  unfold Subject.successors at found
  split at found
  · have epilogue := (Option.ite_none_right_eq_some.1 found).1
    refine .now ⟨⟨_, rfl, c.tails _ ▸ epilogue⟩, ?_, kept⟩
    simp only [Ebpf.step] at step
    split at step <;> simp at step
    exact step ▸ congrArg _ (h.number (register := 0) ‹_›)
  · cases found
    obtain ⟨⟨⟩⟩ | ⟨_, _, ⟨⟩, ran⟩ := step
    exact good _ (.head _) _ _ h kept ran
  · split at found
    · cases found
      exact ends_afterJump h kept ‹_› good step
    · exact ends_afterJump h kept found good (by rwa [step_inclusive])
  · obtain ⟨⟨to, skip⟩, sets, found⟩ := Option.bind_eq_some_iff.1 found
    obtain ⟨free, found⟩ := Option.ite_none_left_eq_some.1 found
    split at found
    · cases found
      exact good_afterFlags here sets free ‹_› good _ _ h kept ran
    · cases found
      obtain ⟨_, stepped, ran⟩ := run_sets ran here sets
      exact ends_afterAssignment h kept sets ‹_› stepped fun _ _ h => good _ (.head _) _ _ h (kept.set free _) ran
    · obtain ⟨_, summed, rfl⟩ := Option.map_eq_some_iff.1 found
      exact good_afterSum here sets free summed (good _ (.head _)) _ _ h kept ran

def GoodFrom (c : Call) (offsets : Array Nat) (start : Nat) : Prop := ∀ pc ≥ start, offsets.getD pc 0 ≠ 0 → c.Good (pc, offsets.getD pc 0)

theorem good_record {pc offsets pairs later} (found : c.subject.record pc offsets pairs = some later) (good : c.GoodFrom later (pc + 1)) :
    c.GoodFrom offsets (pc + 1) ∧ ∀ pair ∈ pairs, c.Good pair := by
  induction pairs generalizing offsets with
  | nil => cases found; exact ⟨good, nofun⟩
  | cons pair rest ih =>
    obtain ⟨slot, offset⟩ := pair
    rw [Subject.record] at found
    generalize settled : c.subject.settle offset 256 = to at found
    obtain ⟨⟨ahead, inside, nonzero, known⟩, found⟩ := Option.ite_none_right_eq_some.1 found
    have ⟨good, others⟩ := ih found
    have own : c.Good (slot, to) := by simpa [inside, nonzero] using good slot ahead
    refine ⟨fun other _ _ => ?_, List.forall_mem_cons.2 ⟨fun _ _ h kept ran => ends_settle (jumps := 256) (settled ▸ own _ _ h kept ran), others⟩⟩
    by_cases same : slot = other
    · grind
    · have := good other ‹_›; simp_all

theorem good_partingFrom {offsets pc} (h : c.subject.partingFrom offsets pc = none) : c.GoodFrom offsets pc := by
  fun_induction c.subject.partingFrom offsets pc with
  | case1 _ pc _ _ zero ih => exact fun other _ _ => ih h other (by grind) ‹_›
  | case2 _ pc inside _ _ _ found ih =>
    obtain ⟨_, stepped, recorded⟩ := Option.bind_eq_some_iff.1 found
    have ⟨later, next⟩ := good_record recorded (ih h)
    exact fun other _ => if same : pc = other then fun _ => same ▸ good_successors (Array.getElem?_eq_getElem inside) stepped next else later other (by omega)
  | case3 => contradiction
  | case4 => exact fun _ _ _ _ _ _ _ ran => by rw [Ebpf.run, dif_neg (by omega)] at ran; contradiction

theorem ends_parting {start} (h : c.subject.parting start = none) (ran : Ebpf.runOn c.record c.subject.program = .ok c.value) : c.Ends start c.start := by
  unfold Subject.parting at h
  repeat' split at h
  all_goals try contradiction
  rename_i first _ _ _ second shape _ _ recorded
  obtain ⟨stops, starts, rfl, rfl⟩ := shape
  obtain ⟨_, ⟨⟩, ran⟩ := run_sets ran (Subject.hasAt_eq stops) rfl
  obtain ⟨_, ⟨⟩, ran⟩ := run_sets ran (Subject.hasAt_eq starts) rfl
  have called := c.called
  refine ends_assign (word := c.data + .ofNat c.record.size) first ?_ (fun _ => ends_assign (word := c.data) second ?_ fun _ =>
    ((good_record recorded (good_partingFrom h)).2 _ (.head _) _ _ ?_ (Kept.set (Kept.set ⟨rfl, fun _ _ => rfl⟩ (by simp [Frame.mustKeep]) _) (by simp [Frame.mustKeep]) _) ran))
  · simpa [Result.value, X86.Operand.value, X86.Address.value, Width.cut, signExtended] using called.stop
  · simpa [Result.value, X86.Operand.value, X86.Address.value, Width.cut, signExtended, Cpu.set] using called.start
  · intro ⟨register, _⟩
    match register with
    | 1 => exact ⟨(UInt64.add_zero _).symm, by decide⟩
    | 2 => rfl
    | 0 | _ + 3 => simp [Is]

end Call

theorem check_enforces {bytes code policy} (h : check bytes code = .accepted) (enforces : Ebpf.Enforces bytes policy) : Enforces code policy := by
  simp only [check] at h
  repeat' split at h
  all_goals try contradiction
  rename_i program frame start decoded opens _ agrees
  obtain ⟨_, same, runs⟩ := enforces
  cases decoded.symm.trans same
  exact ⟨frame, start, by rwa [getD_tails] at opens, fun cpu data record called =>
    Call.ends_parting (c := ⟨⟨program, tails code, frame⟩, _, cpu, data, record, _, getD_tails code, called⟩) agrees (runs record)⟩

end Limen.Kernel
