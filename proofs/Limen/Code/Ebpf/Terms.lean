import Limen.Code.Diagram.Store
import Limen.Spec.Ebpf

/-! Comparing and hashing terms, and how many bits they can have. -/
namespace Limen.Ebpf

def Term.same : Term → Term → Bool
  | const a, const b => a == b
  | load a m, load b n | bigEndian a m, bigEndian b n => a == b && m == n
  | binary o a b, binary p c d => o = p && a.same c && b.same d
  | compare o a b, compare p c d => o = p && a.same c && b.same d
  | _, _ => false

theorem Term.eq_of_same {a b : Term} (h : a.same b) : a = b := by
  fun_induction same a b <;> grind

/-- A term's hash, from those of its operands. A program can build terms that are too large to walk. -/
def Term.hashFrom (left right : UInt64) : Term → UInt64
  | const value => mix 1 value 0
  | load offset bytes => mix 2 (.ofNat offset) (.ofNat bytes)
  | bigEndian offset bytes => mix 3 (.ofNat offset) (.ofNat bytes)
  | binary operator .. => mix (mix 4 (.ofNat operator.ctorIdx) 0) left right
  | compare relation .. => mix (mix 5 (.ofNat relation.ctorIdx) 0) left right

def Term.hash (term : Term) : UInt64 :=
  match term with
  | binary _ left right | compare _ left right => term.hashFrom left.hash right.hash
  | _ => term.hashFrom 0 0

theorem littleEndian_lt (record offset bytes) : (littleEndian record offset bytes).toNat < 256 ^ bytes := by
  induction bytes generalizing offset with
  | zero => simp [littleEndian]
  | succ bytes ih =>
    have := ih (offset + 1)
    have := (record.getD offset 0).toNat_lt
    simp only [littleEndian, UInt64.toNat_add, UInt64.toNat_mul, UInt8.toNat_toUInt64, UInt64.reduceToNat]
    omega

theorem swapped_littleEndian (record offset higher) {bytes} (h : bytes ≤ 8) :
    swapped (littleEndian record offset bytes) bytes higher = bigEndian record offset bytes higher := by
  induction bytes generalizing offset higher with
  | zero => rfl
  | succ bytes ih =>
    have := littleEndian_lt record (offset + 1) bytes
    have := Nat.pow_le_pow_right (n := 256) (by omega) (show bytes ≤ 7 by omega)
    have := (record.getD offset 0).toNat_lt
    rw [swapped, bigEndian, ← ih _ _ (by omega), littleEndian]
    congr 1
    case' e_higher => congr 1
    all_goals
      simp only [← UInt64.toNat_inj, UInt64.toNat_div, UInt64.toNat_mod, UInt64.toNat_add, UInt64.toNat_mul,
        UInt8.toNat_toUInt64, UInt64.reduceToNat]
      omega

/-- The bits of its word that may be set. The emitter tests no others. -/
def Term.support : Term → UInt32
  | load _ 1 => 0xff
  | load _ 2 | bigEndian _ 2 => 0xffff
  | compare .. | binary .shiftRight _ (const 63) => 1
  | _ => 0xffffffff

theorem Term.and_support (term : Term) (record) :
    (term.value record).toUInt32 &&& term.support = (term.value record).toUInt32 := by
  have fits (bits : Nat) {mask : UInt32} {n : UInt64} (ones : mask.toNat = 2 ^ bits - 1) (h : n.toNat % 2 ^ 32 < 2 ^ bits) :
      n.toUInt32 &&& mask = n.toUInt32 := by
    rw [← UInt32.toNat_inj, UInt32.toNat_and, ones, UInt64.toNat_toUInt32, Nat.and_two_pow_sub_one_of_lt_two_pow h]
  fun_cases support term <;> try simp only [value]
  next offset => exact fits 8 rfl (by have := littleEndian_lt record offset 1; omega)
  next offset => exact fits 16 rfl (by have := littleEndian_lt record offset 2; omega)
  next offset =>
    refine fits 16 rfl ?_
    have := (record.getD offset 0).toNat_lt
    have := (record.getD (offset + 1) 0).toNat_lt
    simp only [Ebpf.bigEndian, UInt64.toNat_add, UInt64.toNat_mul, UInt8.toNat_toUInt64, UInt64.reduceToNat]
    omega
  next => split <;> rfl
  next left =>
    refine fits 1 rfl ?_
    have := (left.value record).toNat_lt
    simp [Operator.apply]
    omega
  next => exact fits 32 rfl (by omega)

end Limen.Ebpf
