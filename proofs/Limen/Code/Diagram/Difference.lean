import Limen.Code.Diagram.Join

/-!
Where two diagrams differ. Tests of one word under different masks count as independent, so a path
may be one that no input takes. Rewriting the difference to test single bits removes such paths.
-/
namespace Limen
open Diagram

theorem and_single_lt_one (word : UInt32) {index : Nat} (h : index < 32) :
    word &&& single index < 1 ↔ !word.toNat.testBit index := by
  have : word.toNat &&& 2 ^ index = 0 ↔ !word.toNat.testBit index :=
    ⟨fun zero => by simpa using congrArg (·.testBit index) zero,
      fun clear => Nat.eq_of_testBit_eq fun i => by simp [Nat.testBit_two_pow]; grind⟩
  simpa [UInt32.lt_iff_toNat_lt, toNat_single h] using this

/-- Tests one bit of `word & mask`. -/
def ifBit (word mask : UInt32) (index : Nat) (h : index < 32) (set clear : Diagram) :
    Build (Such fun x r => r = if (x word &&& mask).toNat.testBit index then set.eval x else clear.eval x) := do
  if kept : bit mask index then
    let result ← ifBelow word (single index) 1 clear set
    return ⟨result, fun x => by simp [result.2, and_single_lt_one _ h, bit_eq h ▸ kept]; grind⟩
  else return ⟨clear, by simp [bit_eq h ▸ kept]⟩

/-- Compares the lowest `count` bits. -/
def belowByBits (word mask bound : UInt32) : (count : Nat) → count ≤ 32 →
    Build (Such fun x r => r.isSome ↔ (x word &&& mask).toNat % 2 ^ count < bound.toNat % 2 ^ count)
  | 0, _ => return ⟨empty, by simp [Nat.mod_one]⟩
  | count + 1, h => do
    let tie ← belowByBits word mask bound count (by omega)
    let result ← ifBit word mask count h (if bit bound count then tie else empty) (if bit bound count then leaf 0 else tie)
    return ⟨result, fun x => by
      have split (n : Nat) : n % 2 ^ (count + 1) = n % 2 ^ count + if n.testBit count then 2 ^ count else 0 := by
        rw [Nat.mod_pow_succ, ← Nat.toNat_testBit]; cases n.testBit count <;> simp
      have := Nat.mod_lt bound.toNat (Nat.two_pow_pos count)
      have := Nat.mod_lt (x word &&& mask).toNat (Nat.two_pow_pos count)
      simp only [result.2, split, bit_eq h]
      cases (x word &&& mask).toNat.testBit count <;> cases bound.toNat.testBit count <;>
        simp [tie.2, -UInt32.toNat_and] <;> omega⟩

def byBits (depth : Nat) (diagram : Diagram) : Build (Such fun x r => r = diagram.eval x) := do
  match (dependent := true) diagram, depth with
  | .node rank serial word mask bound below above, depth + 1 =>
    let whole := Diagram.node rank serial word mask bound below above
    -- No join is ever remembered for an empty diagram, so that place is free.
    if let some result := (← get).recall .first empty whole then return ⟨result, result.2⟩
    spend 32
    let below ← byBits depth below
    let above ← byBits depth above
    let test ← belowByBits word mask bound 32 (Nat.le_refl _)
    let result ← choose test below above
    have h (x) : result.1.eval x = whole.eval x := by
      simp only [result.2, test.2, below.2, above.2, Nat.mod_eq_of_lt (UInt32.toNat_lt _)]
      rfl
    modify (·.remember .first empty whole ⟨result, h⟩)
    return ⟨result, h⟩
  | .node .., 0 => throw ()
  | other, _ => return ⟨other, fun _ => rfl⟩

/-- A guess at a small input for which the diagram has a value. It is right if all tests are of single bits. -/
def Diagram.example (words : Array UInt32) : Diagram → Array UInt32
  | .node _ _ word mask bound .empty above =>
    let least := if bound &&& mask = 0 then mask &&& (0 - mask) else bound &&& mask
    if word < 0x10000 then above.example (words.setIfInBounds word.toNat (Input.of words word &&& ~~~mask ||| least))
    else words
  | .node _ _ _ _ _ below _ => below.example words
  | _ => words

inductive Contrast (a b : Diagram) (α : Type) where
  | equal (h : ∀ x, a.eval x = b.eval x)
  | differs (evidence : α)
  | undecided

/-- `confirm` is given guesses at an input, of `size` words, on which the diagrams differ. -/
@[inline] def contrast {α} (a b : Diagram) (size : Nat) (confirm : Array UInt32 → Option α) :
    Build (Contrast a b α) := do
  if h : a.same b then return .equal (by grind)
  else
    let rough ← Join.differ.of a b
    if let some evidence := confirm (rough.1.example (filled size 0)) then return .differs evidence
    let exact ← byBits (← maxDepth) rough
    if h : exact.1.same empty then return .equal fun x => by grind [exact.2 x, rough.2 x, Join.apply]
    else return (confirm (exact.1.example (filled size 0))).elim .undecided .differs

end Limen
