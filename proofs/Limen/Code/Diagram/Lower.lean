import Limen.Code.Diagram.Pile
import Limen.Code.Diagram.Sets

/-! From conditions and policies to diagrams. -/
namespace Limen
open Diagram

def lowerAtLeast (value : UInt64) : (digits : List Digit) →
    Build (Such fun x r => r = if atLeast x digits then some value else none)
  | [] => return ⟨leaf value, by simp [atLeast]⟩
  | digit :: rest => do
    let tie ← lowerAtLeast value rest
    let result ← compare digit.word digit.mask digit.low empty tie (leaf value)
    return ⟨result, fun x => by rw [result.2, tie.2]; grind [atLeast, Digit.value]⟩

def lowerAtMost (value : UInt64) : (digits : List Digit) →
    Build (Such fun x r => r = if atMost x digits then some value else none)
  | [] => return ⟨leaf value, by simp [atMost]⟩
  | digit :: rest => do
    let tie ← lowerAtMost value rest
    let result ← compare digit.word digit.mask digit.high (leaf value) tie empty
    return ⟨result, fun x => by rw [result.2, tie.2]; grind [atMost, Digit.value]⟩

def lowerDigit (value : UInt64) (digit : Digit) (otherwise : Diagram) : Build (Such fun x r =>
    r = (if atLeast x [digit] && atMost x [digit] then some value else none).or (otherwise.eval x)) := do
  let upper ← ifAtMost digit.word digit.mask digit.high (leaf value) otherwise
  let result ← ifBelow digit.word digit.mask digit.low otherwise upper
  return ⟨result, fun x => by rw [result.2, upper.2]; grind [atLeast, atMost, Digit.value]⟩

def lowerBetween (value : UInt64) : (digits : List Digit) →
    Build (Such fun x r => r = if atLeast x digits && atMost x digits then some value else none)
  | [] => return ⟨leaf value, by simp [atLeast, atMost]⟩
  | [digit] => do
    let result ← lowerDigit value digit empty
    return ⟨result, by simp [result.2]⟩
  | digit :: rest => do
    if h : digit.low = digit.high then
      let tie ← lowerBetween value rest
      let result ← compare digit.word digit.mask digit.low empty tie empty
      return ⟨result, fun x => by rw [result.2, tie.2]; grind [atLeast, atMost, Digit.value]⟩
    else
      let lower ← lowerAtLeast value (digit :: rest)
      let upper ← lowerAtMost value (digit :: rest)
      let result ← Join.both.of lower upper
      return ⟨result, fun x => by rw [result.2, lower.2, upper.2]; grind [Join.apply]⟩

/-- `value` where the condition holds, and nothing elsewhere. -/
abbrev Lowered (value : UInt64) (condition : Condition) :=
  Such fun x r => r = if condition.holds x then some value else none

@[specialize] def lowerAll {value : UInt64} (lower : (c : Condition) → Build (Lowered value c))
    (parts : List Condition) (pile : Pile) :
    Build (Such fun x r => r = if parts.all (·.holds x) then pile.eval .both x else none) := do
  match (dependent := true) parts with
  | [] => let result ← pile.collapse .both; return ⟨result, by simp [result.2]⟩
  | part :: rest =>
    let lowered ← lower part
    let pile ← pile.push .both 0 lowered
    let result ← lowerAll lower rest pile
    return ⟨result, fun x => by
      have := pile.2 x
      rw [result.2]; grind [lowered.2 x, Associative.both, Join.apply]⟩

@[inline] def Pile.pushPart {value : UInt64} (lower : (c : Condition) → Build (Lowered value c)) (part : Condition)
    (pile : Pile) : Build { p : Pile //
      ∀ x, p.eval .first x = (if part.holds x then some value else none).or (pile.eval .first x) } := do
  match h : part with
  | .between [digit] =>
    let next ← pile.cover _ digit.word digit.mask digit.high (lowerDigit value digit)
    return ⟨next, by simp only [next.2, h, holds_between, implies_true]⟩
  | _ =>
    let lowered ← lower part
    let next ← if part matches .between _ then pile.pushRange lowered else pile.push .first 0 lowered
    return ⟨next, by simp only [next.2, lowered.2, implies_true]⟩

@[specialize] def lowerAny {value : UInt64} (lower : (c : Condition) → Build (Lowered value c))
    (parts : List Condition) (pile : Pile) (only : ∀ x, ∀ v ∈ pile.eval .first x, v = value) :
    Build (Such fun x r => r = if parts.any (·.holds x) then some value else pile.eval .first x) := do
  match (dependent := true) parts with
  | [] => let result ← pile.collapse .first; return ⟨result, by simp [result.2]⟩
  | part :: rest =>
    let next ← pile.pushPart lower part
    have h (x) : next.1.eval .first x = if part.holds x then some value else pile.eval .first x := by
      rw [next.2]; split <;> rfl
    let result ← lowerAny lower rest next (by grind)
    return ⟨result, fun x => by rw [result.2, h]; grind⟩

def lowerInFront (value : UInt64) (digits : List Digit) (others : Diagram) :
    Build (Such fun x r => r = if atLeast x digits && atMost x digits then some value else others.eval x) := do
  let range ← lowerBetween value digits
  let result ← Join.first.of range others
  return ⟨result, fun x => by rw [result.2, range.2]; split <;> rfl⟩

/-- A loop over ranges in descending order. They share `hit`, which is the leaf. -/
def lowerSet {goal : Input → Option UInt64 → Prop} (value : UInt64) (hit : Diagram) (isLeaf : ∀ x, hit.eval x = some value) :
    (parts : List Condition) → (others : Diagram) →
    (∀ x, goal x (if parts.any (·.holds x) then some value else others.eval x)) → Build (Such goal)
  | [], others, h => return ⟨others, h⟩
  | .between digits :: rest, others, h => do
    let next ← prepend hit (digits := digits) (others := others) fun digits others => do
      let result ← lowerInFront value digits others
      return ⟨result, by simp only [result.2, isLeaf, implies_true]⟩
    lowerSet value hit isLeaf rest next fun x => by
      refine cast (congrArg (goal x) ?_) (h x)
      simp only [next.2, isLeaf, List.any_cons, holds_between]
      grind
  | _, _, _ => throw ()

def lowerWithin (value : UInt64) : (depth : Nat) → (condition : Condition) → Build (Lowered value condition)
  | 0, _ => throw ()
  | _, .const truth => return ⟨if truth then leaf value else empty, by grind [Condition.holds]⟩
  | _, .between digits => do
    let result ← lowerBetween value digits
    return ⟨result, fun x => by simp only [result.2, holds_between]⟩
  | depth + 1, .not inner => do
    let inner ← lowerWithin value depth inner
    let result ← Join.unless.of inner (leaf value)
    return ⟨result, fun x => by rw [result.2, inner.2]; grind [Join.apply, Condition.holds]⟩
  | _, .all [] => return ⟨leaf value, by simp⟩
  | depth + 1, .all (part :: rest) => do
    let first ← lowerWithin value depth part
    let result ← lowerAll (lowerWithin value depth) rest (.bottom first)
    return ⟨result, fun x => by simp only [result.2, Pile.eval, first.2, holds_all]; grind⟩
  | depth + 1, .any parts => do
    -- Sets come in ascending order, and a diagram grows cheaply at its low end.
    if isLargeSet 256 parts then
      lowerSet value (leaf value) (fun _ => rfl) (reverse parts) empty fun x => by simp
    else
      let result ← lowerAny (lowerWithin value depth) (reverse parts) (.bottom empty) (by simp [Pile.eval])
      return ⟨result, fun x => by simp [result.2, Pile.eval]⟩

@[inline] def Condition.lower (condition : Condition) (value : UInt64) : Build (Lowered value condition) := do
  lowerWithin value (← maxDepth) condition

def Policy.lower (policy : Policy) : Build (Such fun x r => r = some (policy.decide x).toUInt64) := do
  let result ← go (reverse policy.rules) [] (.bottom (leaf policy.default.toUInt64)) (by simp [Pile.eval])
  return ⟨result, by simp [result.2]⟩
where
  go (earlier later : List Rule) (pile : Pile)
      (h : ∀ x, pile.eval .first x = some (decide ⟨later, policy.default⟩ x).toUInt64) :
      Build (Such fun x r => r = some (decide ⟨earlier.reverse ++ later, policy.default⟩ x).toUInt64) := do
    match (dependent := true) earlier with
    | [] => let result ← pile.collapse .first; return ⟨result, by simp [result.2, h]⟩
    | rule :: rest =>
      let lowered ← rule.condition.lower rule.verdict.toUInt64
      let pile ← pile.push .first 0 lowered
      let result ← go rest (rule :: later) pile fun x => by
        refine (pile.2 x).trans ?_
        simp only [Associative.first, h, lowered.2, decide_cons]
        split <;> rfl
      return ⟨result, by simp [result.2]⟩

end Limen
