import Limen.Code.Diagram.Difference

/-! Arithmetic on words that depend on the input, with a diagram for each bit. -/
namespace Limen
open Diagram

/-- The least significant first. -/
abbrev Bits := Array Diagram

@[inline] def Bits.at (bits : Bits) (index : Nat) : Diagram := bits.getD index empty

def Bits.Spell (bits : Bits) (x : Input) (n : UInt32) : Prop :=
  ∀ i < 32, ((bits.at i).eval x).isSome = n.toNat.testBit i

@[specialize] def tabulate {P : Nat → Diagram → Prop} (count : Nat)
    (next : (i : Nat) → i < count → (lower : Bits) → (∀ j < i, P j (lower.at j)) → Build { d // P i d })
    (lower : Bits := #[]) (h : ∀ j < lower.size, P j (lower.at j) := by simp) :
    Build { bits : Bits // ∀ i < count, P i (bits.at i) } := do
  if more : lower.size < count then
    spend
    let made ← next lower.size more lower h
    tabulate count next (lower.push made) fun j inside => by
      by_cases last : j = lower.size
      · simpa [Bits.at, last] using made.2
      · simpa [Bits.at, Array.getElem?_push, last] using h j (by grind)
  else return ⟨lower, fun i _ => h i (by omega)⟩
termination_by count - lower.size

def Bits.constant (k : UInt32) : Build { r : Bits // ∀ x, r.Spell x k } := do
  let r ← tabulate (P := fun i d => ∀ x, (d.eval x).isSome = k.toNat.testBit i) 32 fun i h _ _ =>
    return ⟨if bit k i then leaf 0 else empty, by grind [bit_eq h]⟩
  return ⟨r, fun x i h => r.2 i h x⟩

def Bits.masked (word mask : UInt32) : Build { r : Bits // ∀ x, r.Spell x (x word &&& mask) } := do
  let r ← tabulate (P := fun i d => ∀ x, (d.eval x).isSome = (x word &&& mask).toNat.testBit i) 32 fun i h _ _ => do
    let d ← ifBit word mask i h (leaf 0) empty
    return ⟨d, fun x => by rw [d.2]; split <;> simp_all only [eval, Option.isSome]⟩
  return ⟨r, fun x i h => r.2 i h x⟩

/-- A word that is `f` of two others. -/
abbrev Bits.Of (f : UInt32 → UInt32 → UInt32) (a b : Bits) :=
  { r : Bits // ∀ {x m n}, a.Spell x m → b.Spell x n → r.Spell x (f m n) }

/-- A bit that is `f` of two words. -/
abbrev Bits.Test (f : UInt32 → UInt32 → Bool) (a b : Bits) (d : Diagram) :=
  ∀ {x m n}, a.Spell x m → b.Spell x n → (d.eval x).isSome = f m n

@[inline] def Bits.each {f} (a b : Bits)
    (make : (i : Nat) → i < 32 → Build { d // Test (fun m n => (f m n).toNat.testBit i) a b d }) : Build (Of f a b) := do
  let r ← tabulate (P := fun i => Test (fun m n => (f m n).toNat.testBit i) a b) 32 fun i h _ _ => make i h
  return ⟨r, fun p q i h => r.2 i h p q⟩

def either (a b : Diagram) : Build (Such fun x r => r.isSome = ((a.eval x).isSome ^^ (b.eval x).isSome)) := do
  let notB ← Join.unless.of b (leaf 0)
  let d ← choose a notB b
  return ⟨d, fun x => by rw [d.2, notB.2]; grind [Join.apply]⟩

def Bits.and (a b : Bits) : Build (Of (· &&& ·) a b) := each a b fun i h => do
  let d ← Join.both.of (a.at i) (b.at i)
  return ⟨d, fun p q => by simp [d.2, ← p i h, ← q i h]; grind [Join.apply]⟩

def Bits.or (a b : Bits) : Build (Of (· ||| ·) a b) := each a b fun i h => do
  let d ← Join.first.of (a.at i) (b.at i)
  return ⟨d, fun p q => by simp [d.2, ← p i h, ← q i h, Join.apply]⟩

def Bits.xor (a b : Bits) : Build (Of (· ^^^ ·) a b) := each a b fun i h => do
  let d ← either (a.at i) (b.at i)
  return ⟨d, fun p q => by simp [d.2, ← p i h, ← q i h]⟩

def Bits.not (a : Bits) : Build { r : Bits // ∀ {x n}, a.Spell x n → r.Spell x (~~~n) } := do
  let ones ← constant (-1)
  let r ← a.xor ones
  return ⟨r, fun p => by simpa using r.2 p (ones.2 _)⟩

/-- What is carried into each place of a sum, and out of the last. -/
def Bits.carries (a b : Bits) :
    Build { r : Bits // ∀ i < 33, Test (fun m n => BitVec.carry i m.toBitVec n.toBitVec false) a b (r.at i) } :=
  tabulate (P := fun i => Test (fun m n => BitVec.carry i m.toBitVec n.toBitVec false) a b) 33 fun
    | 0, _, _, _ => return ⟨empty, by simp [Test]⟩
    | i + 1, h, lower, known => do
      let odd ← either (a.at i) (b.at i)
      let d ← choose odd (lower.at i) (a.at i)
      return ⟨d, fun {x m n} p q => by
        have carried := known i (by omega) p q
        simp only [d.2, odd.2, BitVec.carry_succ, BitVec.getLsbD, UInt32.toNat_toBitVec, ← p i (by omega),
          ← q i (by omega), ← carried, Bool.atLeastTwo]
        grind⟩

def Bits.add (a b : Bits) : Build (Of (· + ·) a b) := do
  let carries ← a.carries b
  each a b fun i h => do
    let odd ← either (b.at i) (carries.1.at i)
    let d ← either (a.at i) odd
    return ⟨d, fun {x m n} p q => by
      rw [d.2, odd.2, p i h, q i h, carries.2 i (by omega) p q]
      exact (BitVec.getLsbD_add h m.toBitVec n.toBitVec).symm⟩

def Bits.sub (a b : Bits) : Build (Of (· - ·) a b) := do
  let notA ← a.not
  let sum ← notA.1.add b
  let r ← sum.1.not
  return ⟨r, fun {x m n} p q => by
    have : m - n = ~~~(~~~m + n) := by simp only [UInt32.not_eq_neg_sub]; grind
    simpa only [this] using r.2 (sum.2 (notA.2 p) q)⟩

def Bits.greater (a b : Bits) : Build { d // Test (· > ·) a b d } := do
  let notB ← b.not
  let carries ← a.carries notB
  return ⟨carries.1.at 32, fun {x m n} p q => by
    have := m.toNat_lt
    have := n.toNat_lt
    rw [carries.2 32 (by omega) p (notB.2 q)]
    simp [BitVec.carry, UInt32.lt_iff_toNat_lt]
    omega⟩

/-- The option whose number, less `start`, is in the lowest `count` bits. -/
@[specialize] def Bits.select (bits : Bits) (option : Nat → Diagram) (start : Nat) : (count : Nat) → count ≤ 32 →
    Build { d : Diagram // ∀ {x n}, bits.Spell x n → d.eval x = (option (start + n.toNat % 2 ^ count)).eval x }
  | 0, _ => return ⟨option start, by simp [Nat.mod_one]⟩
  | count + 1, h => do
    spend
    let set ← bits.select option (start + (single count).toNat) count (by omega)
    let clear ← bits.select option start count (by omega)
    let d ← choose (bits.at count) set clear
    return ⟨d, fun {x n} p => by
      rw [d.2, set.2 p, clear.2 p, p count h, toNat_single h, Nat.mod_pow_succ, ← Nat.toNat_testBit]
      cases n.toNat.testBit count <;> simp [Nat.add_assoc, Nat.add_comm]⟩

def Bits.shiftLeft (a b : Bits) : Build (Of (· <<< ·) a b) := each a b fun i h => do
  let d ← b.select (fun k => if k ≤ i then a.at (i - k) else empty) 0 5 (by omega)
  return ⟨d, fun {x m n} p q => by
    have := p (i - n.toNat % 32) (by omega)
    simp only [d.2 q, UInt32.toNat_shiftLeft, Nat.testBit_mod_two_pow, Nat.testBit_shiftLeft]
    grind⟩

def Bits.shiftRight (a b : Bits) : Build (Of (· >>> ·) a b) := each a b fun i h => do
  let d ← b.select (fun k => if k + i < 32 then a.at (k + i) else empty) 0 5 (by omega)
  return ⟨d, fun {x m n} p q => by
    have := p (n.toNat % 32 + i)
    have := m.toBitVec.getLsbD_of_ge (n.toNat % 32 + i)
    simp only [d.2 q, UInt32.toNat_shiftRight, Nat.testBit_shiftRight, BitVec.getLsbD, UInt32.toNat_toBitVec] at *
    grind⟩

end Limen
