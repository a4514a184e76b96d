import Limen.Code.Diagram.Bits
import Limen.Spec.Bpf

/-! What a register holds, as a function of the input. -/
namespace Limen.Bpf
open Diagram

inductive Value where
  | constant (k : UInt32)
  | masked (word mask : UInt32)
  | bits (bits : Bits)
  | unknown

def Value.Is (x : Input) (n : UInt32) : Value → Prop
  | constant k => n = k
  | masked word mask => n = x word &&& mask
  | bits b => b.Spell x n
  | unknown => True

def sameBits (a b : Bits) : Nat → Bool
  | 0 => true
  | count + 1 => (a.at count).same (b.at count) && sameBits a b count

theorem eq_of_sameBits {a b count} (h : sameBits a b count) : ∀ i < count, a.at i = b.at i := by
  induction count <;> grind [sameBits]

def Value.same : Value → Value → Bool
  | constant a, constant b => a == b
  | masked v a, masked w b => v == w && a == b
  | bits a, bits b => sameBits a b 32
  | unknown, unknown => true
  | _, _ => false

theorem Value.Is.of_same {a b : Value} {x n} (h : a.same b) (p : b.Is x n) : a.Is x n := by
  unfold same at h
  split at h <;> simp_all [Is, Bits.Spell]
  simpa +contextual [eq_of_sameBits h] using p

def Value.toBits : (v : Value) → Build (Option { r : Bits // ∀ {x n}, v.Is x n → r.Spell x n })
  | constant k => do let r ← Bits.constant k; return some ⟨r, by rintro x _ rfl; exact r.2 x⟩
  | masked word mask => do let r ← Bits.masked word mask; return some ⟨r, by rintro x _ rfl; exact r.2 x⟩
  | bits b => return some ⟨b, id⟩
  | unknown => return none

def Operation.onBits (a b : Bits) : (operation : Operation) → Build (Option (Bits.Of operation.apply a b))
  | add => some <$> a.add b | sub => some <$> a.sub b
  | and => some <$> a.and b | or => some <$> a.or b | xor => some <$> a.xor b
  | lsh => some <$> a.shiftLeft b | rsh => some <$> a.shiftRight b
  | mul | div | mod => return none

def Operation.onValues (operation : Operation) (a b : Value) :
    Build { r : Value // ∀ {x m n}, a.Is x m → b.Is x n → r.Is x (operation.apply m n) } := do
  match (dependent := true) operation, a, b with
  | operation, .constant a, .constant b => return ⟨.constant (operation.apply a b), by simp +contextual [Value.Is]⟩
  | and, .masked word mask, .constant k | and, .constant k, .masked word mask =>
    return ⟨.masked word (mask &&& k), by simp +contextual only [Value.Is, apply]; intros; ac_rfl⟩
  | operation, a, b =>
    let some a ← a.toBits | return ⟨.unknown, fun _ _ => trivial⟩
    let some b ← b.toBits | return ⟨.unknown, fun _ _ => trivial⟩
    let some r ← operation.onBits a b | return ⟨.unknown, fun _ _ => trivial⟩
    return ⟨.bits r, fun p q => r.2 (a.2 p) (b.2 q)⟩

def Comparison.onBits (a b : Bits) : (comparison : Comparison) → Build { d // Bits.Test comparison.holds a b d }
  | gt => a.greater b
  | ge => do
    let less ← b.greater a
    let d ← Join.unless.of less (leaf 0)
    return ⟨d, fun p q => by rw [d.2]; have := less.2 q p; grind [Join.apply, holds]⟩
  | eq => do
    let less ← b.greater a
    let greater ← a.greater b
    let unequal ← Join.first.of less greater
    let d ← Join.unless.of unequal (leaf 0)
    return ⟨d, fun p q => by
      rw [d.2, unequal.2]; have := less.2 q p; have := greater.2 p q; grind [Join.apply, holds]⟩
  | set => do
    let both ← a.and b
    let zero ← Bits.constant 0
    let d ← both.1.greater zero
    return ⟨d, fun p q => by rw [d.2 (both.2 p q) (zero.2 _)]; grind [holds]⟩

def Comparison.onWord (word mask k : UInt32) (yes no : Diagram) : (comparison : Comparison) →
    Build (Such fun x r => r = if comparison.holds (x word &&& mask) k then yes.eval x else no.eval x)
  | eq => do let d ← compare word mask k no yes no; return ⟨d, fun x => by rw [d.2]; grind [holds]⟩
  | gt => do let d ← ifAtMost word mask k no yes; return ⟨d, fun x => by rw [d.2]; grind [holds]⟩
  | ge => do let d ← ifBelow word mask k no yes; return ⟨d, fun x => by rw [d.2]; grind [holds]⟩
  | set => do
    let d ← ifBelow word (mask &&& k) 1 no yes
    return ⟨d, fun x => by simp only [d.2, holds, UInt32.and_assoc]; generalize x word &&& (mask &&& k) = v; grind⟩

/-- `yes` where the comparison holds, and nothing elsewhere. -/
def Comparison.onValues (comparison : Comparison) (a b : Value) (yes : Diagram) : Build (Option
    { d : Diagram // ∀ {x m n}, a.Is x m → b.Is x n → d.eval x = if comparison.holds m n then yes.eval x else none }) := do
  match (dependent := true) a, b with
  | .constant a, .constant b => return some ⟨if comparison.holds a b then yes else empty, by grind [Value.Is]⟩
  | .masked word mask, .constant k =>
    let d ← comparison.onWord word mask k yes empty
    return some ⟨d, by simp +contextual [Value.Is, d.2]⟩
  | a, b =>
    let some a ← a.toBits | return none
    let some b ← b.toBits | return none
    let test ← comparison.onBits a b
    let d ← Join.both.of test yes
    return some ⟨d, fun p q => by simp [d.2, Join.apply, test.2 (a.2 p) (b.2 q)]⟩

end Limen.Bpf
