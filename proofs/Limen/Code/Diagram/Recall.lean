import Limen.Code.Diagram.Lower

/-! Lowers a condition once: the built-in rules, and tests such as `udp`, come up in every policy. -/
namespace Limen

def hashDigits (hash : UInt64) : List Digit → UInt64
  | [] => hash
  | digit :: rest =>
    hashDigits (mix (mix hash digit.word.toUInt64 digit.mask.toUInt64) digit.low.toUInt64 digit.high.toUInt64) rest

def sameDigits : List Digit → List Digit → Bool
  | [], [] => true
  | a :: as, b :: bs => a.word == b.word && a.mask == b.mask && a.low == b.low && a.high == b.high && sameDigits as bs
  | _, _ => false

theorem eq_of_sameDigits {a b} (h : sameDigits a b) : a = b := by
  fun_induction sameDigits a b <;> grind [cases Digit]

mutual
def hashCondition (hash : UInt64) : Condition → UInt64
  | .const value => mix hash 1 (if value then 1 else 0)
  | .between digits => hashDigits hash digits
  | .not inner => hashCondition (mix hash 2 0) inner
  | .all parts => hashParts (mix hash 3 0) parts
  | .any parts => hashParts (mix hash 4 0) parts

def hashParts (hash : UInt64) : List Condition → UInt64
  | [] => hash
  | part :: rest => hashParts (hashCondition hash part) rest
end

mutual
def sameCondition : Condition → Condition → Bool
  | .const a, .const b => a == b
  | .between a, .between b => sameDigits a b
  | .not a, .not b => sameCondition a b
  | .all a, .all b => sameParts a b
  | .any a, .any b => sameParts a b
  | _, _ => false

def sameParts : List Condition → List Condition → Bool
  | [], [] => true
  | a :: as, b :: bs => sameCondition a b && sameParts as bs
  | _, _ => false
end

theorem eq_of_sameCondition : (∀ a b, sameCondition a b → a = b) ∧ ∀ a b, sameParts a b → a = b := by
  apply sameCondition.mutual_induct <;> intros <;> simp_all [sameCondition, sameParts] <;> grind [→ eq_of_sameDigits]

@[inline] def Seen.recall (condition : Condition) : Seen → Option (Lowered 0 condition)
  | nothing => none
  | lowered own result =>
    if h : sameCondition own condition then some ⟨result, eq_of_sameCondition.1 _ _ h ▸ result.2⟩ else none

/-- Remembers the parts of a conjunction too, `levels` deep. -/
def lowerOnce (levels : Nat) (condition : Condition) : Build (Lowered 0 condition) := do
  let index := place 1024 (hashCondition 0 condition) 0 0
  if let some result := ((← get).conditions.getD index .nothing).recall condition then return result
  let result : Lowered 0 condition ← match levels, h : condition with
    | levels + 1, .all [guard, test] => do
      -- In this order, a large set is not copied for the sake of the header that it needs.
      let guarded ← lowerOnce levels guard
      let tested ← lowerOnce levels test
      let result ← Join.both.of guarded tested
      pure ⟨result, fun x => by simp only [h, result.2, guarded.2, tested.2, holds_all]; grind [Join.apply]⟩
    | levels + 1, .all (part :: rest) => do
      let first ← lowerOnce levels part
      let result ← lowerAll (lowerOnce levels) rest (.bottom first)
      pure ⟨result, fun x => by simp only [h, result.2, Pile.eval, first.2, holds_all]; grind⟩
    | _, _ => condition.lower 0
  modify fun store => { store with conditions := store.conditions.setIfInBounds index (.lowered condition result) }
  return result

end Limen
