import Limen.Code.Diagram.Recall
import Limen.Code.Diagram.Runs
import Limen.Code.Tables.Read

/-!
The compiler's account of which rules went into a root, and in what order it merged them. It is not
trusted: it only keeps the checker's diagrams as small as the compiler's.
-/
namespace Limen.Tables

inductive Plan where
  | rule (number : Nat)
  | merge (left right : Plan)

def Plan.Has (number : Nat) : Plan → Prop
  | rule own => own = number
  | merge left right => left.Has number ∨ right.Has number

def Rule.leaf (rule : Rule) (number : Nat) (x : Input) : UInt32 :=
  if rule.holds.holds x then REF_LEAF + .ofNat (2 * number)
  else if rule.mayHold.holds x then REF_LEAF + .ofNat (2 * number + 1) else REF_NONE

def Plan.leaf (rules : Array Rule) (x : Input) : Plan → UInt32
  | rule number => rules[number]?.elim REF_NONE (·.leaf number x)
  | merge left right => min (left.leaf rules x) (right.leaf rules x)

theorem le_min_iff (a b c : UInt32) : a ≤ min b c ↔ a ≤ b ∧ a ≤ c := by
  have : min b c = if b ≤ c then b else c := rfl
  grind

theorem Plan.le_leaf (plan : Plan) (rules x bound) : bound ≤ plan.leaf rules x ↔
    ∀ number rule, plan.Has number → rules[number]? = some rule → bound ≤ rule.leaf number x := by
  induction plan with
  | rule own => cases h : rules[own]? <;> simp [leaf, Has, h] <;> grind
  | merge left right => simp only [leaf, Has, le_min_iff, *]; grind

/-- The leaf comes last, so that rules with different numbers share their conditions. -/
def leafWhere (condition : Condition) (leaf : UInt32) : Build (Lowered leaf.toUInt64 condition) := do
  let holds ← lowerOnce 3 condition
  let d ← Join.both.byRuns holds (.leaf leaf.toUInt64)
  return ⟨d, fun x => by rw [d.2, holds.2]; split <;> rfl⟩

def Plan.lower (rules : Array Rule) : (plan : Plan) → Build (Such fun x r => r = found (plan.leaf rules x))
  | rule number => do
    let sure := REF_LEAF + .ofNat (2 * number)
    let unsure := REF_LEAF + .ofNat (2 * number + 1)
    if h : number < rules.size ∧ sure ≠ REF_NONE ∧ unsure ≠ REF_NONE then
      let holds ← leafWhere rules[number].holds sure
      let mayHold ← leafWhere rules[number].mayHold unsure
      let d ← Join.first.byRuns holds mayHold
      return ⟨d, fun x => by
        simp only [d.2, holds.2, mayHold.2, leaf, Array.getElem?_eq_getElem h.1, Option.elim, Rule.leaf, Join.apply]
        repeat' split
        all_goals first | exact (if_neg h.2.1).symm | exact (if_neg h.2.2).symm | rfl⟩
    else throw ()
  | merge left right => do
    let a ← left.lower rules
    let b ← right.lower rules
    let d ← Join.least.byRuns a b
    return ⟨d, fun x => by simp only [d.2, a.2, b.2, least_found, leaf]⟩

def Plan.mark (marks : Array Bool) : Plan → Array Bool
  | rule number => marks.setIfInBounds number true
  | merge left right => right.mark (left.mark marks)

theorem Plan.has_of_marked {plan : Plan} {marks number} (h : (plan.mark marks)[number]? = some true) :
    marks[number]? = some true ∨ plan.Has number := by
  induction plan generalizing marks <;> grind [mark, Has]

def markAll (plans : List Plan) (count : Nat) : Array Bool := plans.foldl Plan.mark (.replicate count false)

theorem has_of_marked {plans count number} (h : (markAll plans count)[number]? = some true) :
    ∃ plan ∈ plans, plan.Has number := by
  suffices ∀ marks, (plans.foldl Plan.mark marks)[number]? = some true →
      marks[number]? = some true ∨ ∃ plan ∈ plans, plan.Has number by grind [markAll]
  clear h
  induction plans <;> grind [→ Plan.has_of_marked]

end Limen.Tables
