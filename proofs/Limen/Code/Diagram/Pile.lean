import Limen.Code.Diagram.Join

/-! Joins a long list by halves, as it arrives: joining one at a time would take quadratic time. -/
namespace Limen
open Diagram

inductive Pile where
  | bottom (diagram : Diagram)
  /-- About 2 ^ `height` diagrams went into this one. -/
  | layer (height : UInt8) (diagram : Diagram) (rest : Pile)

def Pile.eval (join : Join) (x : Input) : Pile → Option UInt64
  | bottom diagram => diagram.eval x
  | layer _ diagram rest => join.apply (diagram.eval x) (rest.eval join x)

@[inline] def Pile.top : Pile → Diagram
  | bottom diagram | layer _ diagram _ => diagram

@[inline] def Pile.withTop (diagram : Diagram) : Pile → Pile
  | bottom _ => bottom diagram
  | layer height _ rest => layer height diagram rest

abbrev Associative := { join : Join // ∀ a b c, join.apply (join.apply a b) c = join.apply a (join.apply b c) }

@[inline] def Associative.first : Associative := ⟨.first, by simp [Join.apply, Option.or_assoc]⟩
@[inline] def Associative.both : Associative := ⟨.both, by grind [Join.apply]⟩

def Pile.push (join : Associative) (height : UInt8) (diagram : Diagram) (pile : Pile) :
    Build { p : Pile // ∀ x, p.eval join x = join.1.apply (diagram.eval x) (pile.eval join x) } := do
  match (dependent := true) pile with
  | bottom last => return ⟨layer height diagram (bottom last), fun _ => rfl⟩
  | layer other top rest =>
    if height < other then return ⟨layer height diagram (layer other top rest), fun _ => rfl⟩
    let joined ← join.1.of diagram top
    let result ← rest.push join (height + 1) joined
    return ⟨result, fun x => by rw [result.2, joined.2, join.2]; rfl⟩

/-- Whether the first input for which `a` has a value comes before that of `b`. -/
def Diagram.startsBefore (a b : Diagram) : Bool :=
  match a, b with
  | .node r _ _ _ i below above, .node s _ _ _ j below' above' =>
    if r != s || i != j then a.precedes b
    else if below matches .empty then below' matches .empty && above.startsBefore above'
    else below.startsBefore below'
  | _, _ => true

/-- For a diagram with one range. Putting it in front of the others costs next to nothing. -/
def Pile.pushRange (diagram : Diagram) (pile : Pile) :
    Build { p : Pile // ∀ x, p.eval .first x = (diagram.eval x).or (pile.eval .first x) } := do
  if diagram.startsBefore pile.top then
    let joined ← Join.first.of diagram pile.top
    return ⟨pile.withTop joined, fun x => by
      cases pile <;> simp [eval, joined.2, top, withTop, Join.apply, Option.or_assoc]⟩
  else pile.push .first 0 diagram

/-- Whether only a few tests come before `word & mask` passes `bound`. -/
def Diagram.soonPasses (rank : UInt64) (bound : UInt32) : (few : Nat) → Diagram → Bool
  | 0, _ => false
  | few + 1, .node r _ _ _ b _ above => rank < r || rank == r && (bound < b || above.soonPasses rank bound few)
  | _, _ => true

/--
`over d` puts `value`, which tests `word & mask` against constants up to `bound`, in front of `d`.
Where that is cheap it is done to the top of the pile, which saves a join.
-/
@[inline] def Pile.cover (value : Input → Option UInt64) (word mask bound : UInt32) (pile : Pile)
    (over : (d : Diagram) → Build (Such fun x r => r = (value x).or (d.eval x))) :
    Build { p : Pile // ∀ x, p.eval .first x = (value x).or (pile.eval .first x) } := do
  let isCheap := pile.top.soonPasses (← rankOf word mask) bound 6
  let made ← over (if isCheap then pile.top else empty)
  if h : isCheap then return ⟨pile.withTop made, fun x => by
    cases pile <;> simp_all [made.2, eval, top, withTop, Join.apply, Option.or_assoc]⟩
  else
    let result ← pile.push .first 0 made
    return ⟨result, fun x => (result.2 x).trans (by simp [made.2, h, Associative.first, Join.apply])⟩

def Pile.collapse (join : Join) : (pile : Pile) → Build (Such fun x r => r = pile.eval join x)
  | bottom diagram => return ⟨diagram, fun _ => rfl⟩
  | layer _ diagram rest => do
    let rest ← rest.collapse join
    let result ← join.of diagram rest
    return ⟨result, fun x => by rw [result.2, rest.2]; rfl⟩

end Limen
