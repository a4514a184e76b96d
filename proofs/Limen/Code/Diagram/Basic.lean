import Limen.Code.Words

/-!
Decision diagrams. A diagram means what `eval` says, whatever the order of its tests and however
it is shared. Order and sharing make equal functions look the same, but no proof relies on that.
-/
namespace Limen

inductive Diagram where
  /-- No value; as a condition, false. -/
  | empty
  | leaf (value : UInt64)
  /-- Tests are made in the order of `rank`, then `bound`. `serial` tells nodes apart quickly. -/
  | node (rank : UInt64) (serial word mask bound : UInt32) (below above : Diagram)
  deriving DecidableEq

namespace Diagram

def eval (input : Input) : Diagram → Option UInt64
  | empty => none
  | leaf value => some value
  | node _ _ word mask bound below above => if input word &&& mask < bound then below.eval input else above.eval input

@[simp, grind =] theorem eval_empty (input : Input) : empty.eval input = none := rfl
@[simp, grind =] theorem eval_leaf (input : Input) (value : UInt64) : (leaf value).eval input = some value := rfl

/-- Nodes with one serial number are one object, so this never looks inside. -/
@[inline] def same (a b : Diagram) : Bool :=
  match a, b with
  | empty, empty => true
  | leaf a, leaf b => a == b
  | node _ i .., node _ j .. => i == j && withPtrEq a b (fun _ => a = b) (by simp)
  | _, _ => false

@[grind →] theorem eq_of_same {a b : Diagram} (h : a.same b) : a = b := by
  unfold same at h
  split at h <;> simp_all [withPtrEq]

@[inline] def key : Diagram → UInt64
  | empty => 0
  | leaf value => value * 0x2545f4914f6cdd1d + 0x5851f42d
  | node _ serial .. => serial.toUInt64

@[inline] def rank : Diagram → UInt64
  | node rank .. => rank
  | _ => 0xffffffffffffffff

@[inline] def bound : Diagram → UInt32
  | node _ _ _ _ bound .. => bound
  | _ => 0xffffffff

/-- What is left where `word & mask < bound`. -/
@[inline] def whenBelow (word mask bound : UInt32) (diagram : Diagram) : Diagram :=
  match diagram with
  | node _ _ w m b below _ => if w == word && m == mask && bound ≤ b then below else diagram
  | _ => diagram

@[inline] def whenAbove (word mask bound : UInt32) (diagram : Diagram) : Diagram :=
  match diagram with
  | node _ _ w m b _ above => if w == word && m == mask && b ≤ bound then above else diagram
  | _ => diagram

theorem eval_whenBelow {input : Input} {word mask bound : UInt32} (h : input word &&& mask < bound) (d : Diagram) :
    (d.whenBelow word mask bound).eval input = d.eval input := by
  cases d <;> simp only [whenBelow]
  grind [eval]

theorem eval_whenAbove {input : Input} {word mask bound : UInt32} (h : ¬input word &&& mask < bound) (d : Diagram) :
    (d.whenAbove word mask bound).eval input = d.eval input := by
  cases d <;> simp only [whenAbove]
  grind [eval]

end Diagram

/-- A diagram of which `meaning` is true on every input. -/
abbrev Such (meaning : Input → Option UInt64 → Prop) := { d : Diagram // ∀ input, meaning input (d.eval input) }

inductive Join where
  | first | both | «unless» | least | differ
  deriving DecidableEq

def Join.apply : Join → Option UInt64 → Option UInt64 → Option UInt64
  | first, a, b => a.or b
  | both, a, b => if a.isSome then b else none
  | «unless», a, b => if a.isSome then none else b
  | least, some a, some b => some (if a ≤ b then a else b)
  | least, a, b => a.or b
  | differ, a, b => if a = b then none else some 0

end Limen
