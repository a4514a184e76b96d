import Limen.Spec.Policy

/-! Machine words and lists, in forms that need nothing from Lean's compiled library. -/
namespace Limen

/-- Words past the end are 0. -/
@[inline] def Input.of (words : Array UInt32) : Input :=
  fun index => if index < 0x10000 then words.getD index.toNat 0 else 0

@[inline] def bit (word : UInt32) (index : Nat) : Bool := (word >>> UInt32.ofNat index) &&& 1 != 0

theorem bit_eq {word : UInt32} {index : Nat} (h : index < 32) : bit word index = word.toNat.testBit index := by
  have : index % 32 = index := by omega
  rw [Bool.eq_iff_iff]
  simp [bit, Nat.testBit, ← UInt32.toNat_inj, this]

@[inline] def single (index : Nat) : UInt32 := 1 <<< UInt32.ofNat index

theorem toNat_single {index : Nat} (h : index < 32) : (single index).toNat = 2 ^ index := by
  have : index % 32 = index := by omega
  simpa [single, this, Nat.shiftLeft_eq] using Nat.pow_lt_pow_right (a := 2) (by omega) h

/-- Not inlined, so that a constant is boxed at the call rather than kept in a global variable. -/
@[noinline] def filled (count : Nat) (word : UInt32) : Array UInt32 := .replicate count word

def reverse {α} (list : List α) (onto : List α := []) : List α :=
  match list with
  | [] => onto
  | head :: tail => reverse tail (head :: onto)

@[simp] theorem reverse_eq {α} (list onto : List α) : reverse list onto = list.reverse ++ onto := by
  induction list generalizing onto <;> simp [reverse, *]

end Limen
