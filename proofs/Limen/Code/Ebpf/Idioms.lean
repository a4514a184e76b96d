import Limen.Spec.Ebpf

/-! Two sequences that the checker knows by sight, and what they do. -/
namespace Limen.Ebpf

def isAt (program : Program) (pc : Nat) : List Instruction → Bool
  | [] => true
  | instruction :: rest => if _ : pc < program.size then program[pc] = instruction && isAt program (pc + 1) rest else false

theorem run_step {record} {program : Program} {pc c} (inside : pc < program.size) : run record program pc c =
    match step record c program[pc] with
    | .next skip c => run record program (pc + 1 + skip) c
    | .done value => .ok value
    | .fault fault => .error fault := by
  rw [run, dif_pos inside]; rfl

theorem isAt_cons {program pc instruction rest} (h : isAt program pc (instruction :: rest)) :
    isAt program (pc + 1) rest ∧ ∀ record c, run record program pc c =
      match step record c instruction with
      | .next skip c => run record program (pc + 1 + skip) c
      | .done value => .ok value
      | .fault fault => .error fault := by
  unfold isAt at h
  split at h
  · simp only [Bool.and_eq_true, decide_eq_true_eq] at h
    exact ⟨h.2, fun _ _ => h.1 ▸ run_step ‹_›⟩
  · contradiction

/-- Between trees, `r1` points to the record and `r0` has the least verdict so far. -/
def Between (least : Nat) (c : Registers) : Prop := c[1] = .data 0 ∧ ∃ n, c[0] = .number n ∧ n.toNat = least

@[local simp] theorem three : ((3 : Register) : Nat) = 3 := rfl

def prologue (size default : UInt64) : List Instruction := [
  .load 2 1 4 4, .load 1 1 0 4, .move 3 (.register 1), .alu .add 3 (.constant size),
  .jump ⟨.lessOrEqual, false, false⟩ 3 (.register 2) 2, .move 0 (.constant 0xffffffffffffffff), .exit,
  .move 0 (.constant default)]

theorem run_prologue {program size default} (h : isAt program 0 (prologue size default)) (small : size < 0x10000) (record) :
    ∃ c, Between default.toNat c ∧
      runOn record program = if size.toNat ≤ record.size then run record program 8 c else .ok 0xffffffff := by
  have ⟨h, r0⟩ := isAt_cons h; have ⟨h, r1⟩ := isAt_cons h; have ⟨h, r2⟩ := isAt_cons h; have ⟨h, r3⟩ := isAt_cons h
  have ⟨h, r4⟩ := isAt_cons h; have ⟨h, r5⟩ := isAt_cons h; have ⟨h, r6⟩ := isAt_cons h; have ⟨_, r7⟩ := isAt_cons h
  simp only [Nat.reduceAdd] at r1 r2 r3 r4 r5 r6 r7
  by_cases long : size.toNat ≤ record.size
  · simp [runOn, r0, r1, r2, r3, r4, r7, step, Operand.value, small, long]
    refine ⟨_, ?_, rfl⟩
    simp [Between]
  · simp [runOn, r0, r1, r2, r3, r4, r5, r6, step, Operand.value, small, long]
    exact ⟨(Vector.replicate 10 (Value.data 0)).set 0 (.number default), by simp [Between]⟩

/-- `r0 = min r0 r2`. After a branch on them, the kernel's verifier would follow each pair of values apart. -/
@[inline] def takeLeast : List Instruction := [
  .alu .subtract 2 (.register 0), .move 3 (.register 2), .alu .shiftRight 3 (.constant 63),
  .alu .multiply 2 (.register 3), .alu .add 0 (.register 2)]

theorem run_takeLeast {program pc} {c : Registers} {m n : UInt64} (h : isAt program pc takeLeast) (record)
    (least : Between m.toNat c) (leaf : c[2] = .number n) (small : m.toNat < 2 ^ 32 ∧ n.toNat < 2 ^ 32) :
    ∃ c', Between (min m.toNat n.toNat) c' ∧ run record program pc c = run record program (pc + 5) c' := by
  have ⟨h, r0⟩ := isAt_cons h; have ⟨h, r1⟩ := isAt_cons h; have ⟨h, r2⟩ := isAt_cons h; have ⟨h, r3⟩ := isAt_cons h
  have ⟨_, r4⟩ := isAt_cons h
  obtain ⟨data, m', held, same⟩ := least
  cases UInt64.toNat_inj.1 same
  have sign : (n - m) >>> 63 = if n.toNat < m.toNat then 1 else 0 := by
    split <;> simp [← UInt64.toNat_inj, UInt64.toNat_sub] <;> omega
  simp [r0, r1, r2, r3, r4, step, Operand.value, held, leaf, Operator.apply, sign]
  refine ⟨_, ?_, rfl⟩
  split <;> simp [Between, data, UInt64.toNat_sub] <;> omega

end Limen.Ebpf
