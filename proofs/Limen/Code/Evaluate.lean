import Limen.Code.Words

/-! `Policy.decide` without big numbers: bounds are compared a digit at a time. -/
namespace Limen

@[specialize] def atLeast (input : Input) : List Digit → Bool
  | [] => true
  | digit :: rest => if digit.value input = digit.low then atLeast input rest else digit.low < digit.value input

@[specialize] def atMost (input : Input) : List Digit → Bool
  | [] => true
  | digit :: rest => if digit.value input = digit.high then atMost input rest else digit.value input < digit.high

theorem number_lt (digits : List UInt32) : number digits < (2 ^ 32) ^ digits.length := by
  induction digits with
  | nil => simp [number]
  | cons digit rest ih =>
    have := @Nat.mul_le_mul_right (digit.toNat + 1) _ ((2 ^ 32) ^ rest.length) digit.toNat_lt
    rw [Nat.add_mul] at this
    rw [number, List.length_cons, Nat.pow_add_one _ rest.length]
    omega

theorem number_le {a b : UInt32} {as bs : List UInt32} (h : as.length = bs.length) :
    number (a :: as) ≤ number (b :: bs) ↔ if a = b then number as ≤ number bs else a < b := by
  have ha := number_lt as
  have hb := number_lt bs
  have less := @Nat.mul_le_mul_right (a.toNat + 1) b.toNat ((2 ^ 32) ^ bs.length)
  have more := @Nat.mul_le_mul_right (b.toNat + 1) a.toNat ((2 ^ 32) ^ bs.length)
  simp only [number, h, Nat.add_mul, UInt32.lt_iff_toNat_lt, ← UInt32.toNat_inj] at *
  split
  · simp [*]
  · omega

theorem holds_between (input : Input) (digits : List Digit) :
    (Condition.between digits).holds input = (atLeast input digits && atMost input digits) := by
  simp only [Condition.holds]
  congr 1 <;> induction digits <;> simp [atLeast, atMost, number_le] <;> grind

@[simp] theorem holds_all (input : Input) (parts : List Condition) :
    (Condition.all parts).holds input = parts.all (·.holds input) := by simp [Condition.holds]

@[simp] theorem holds_any (input : Input) (parts : List Condition) :
    (Condition.any parts).holds input = parts.any (·.holds input) := by simp [Condition.holds]

mutual
def Condition.evaluate (words : Array UInt32) : Condition → Bool
  | .const value => value
  | .between digits => atLeast (.of words) digits && atMost (.of words) digits
  | .not inner => !inner.evaluate words
  | .all parts => !someIs words false parts
  | .any parts => someIs words true parts

def someIs (words : Array UInt32) (wanted : Bool) : List Condition → Bool
  | [] => false
  | part :: rest => if part.evaluate words = wanted then true else someIs words wanted rest
end

open Condition in
mutual
theorem Condition.evaluate_eq (words : Array UInt32) : ∀ c : Condition, c.evaluate words = c.holds (.of words)
  | .const _ => by simp [evaluate, holds]
  | .between _ => by simp [evaluate, holds_between]
  | .not inner => by simp [evaluate, holds, inner.evaluate_eq words]
  | .all parts => by simp [evaluate, someIs_eq words _ parts, List.all_eq_not_any_not]
  | .any parts => by simp [evaluate, someIs_eq words _ parts]

theorem someIs_eq (words : Array UInt32) (wanted : Bool) :
    ∀ parts, someIs words wanted parts = parts.any (·.holds (.of words) == wanted)
  | [] => rfl
  | part :: rest => by
    simp only [someIs, part.evaluate_eq words, someIs_eq words wanted rest]
    grind
end

@[simp] theorem decide_nil (default : UInt32) (input : Input) : Policy.decide ⟨[], default⟩ input = default := rfl

@[simp] theorem decide_cons (rule : Rule) (rules : List Rule) (default : UInt32) (input : Input) :
    Policy.decide ⟨rule :: rules, default⟩ input =
      if rule.condition.holds input then rule.verdict else Policy.decide ⟨rules, default⟩ input := by
  cases h : rule.condition.holds input <;> simp [Policy.decide, h]

def Policy.evaluate (policy : Policy) (words : Array UInt32) : UInt32 := first policy.rules
where
  first : List Rule → UInt32
    | [] => policy.default
    | rule :: rest => if rule.condition.evaluate words then rule.verdict else first rest

theorem Policy.evaluate_eq (policy : Policy) (words : Array UInt32) :
    policy.evaluate words = policy.decide (.of words) := by
  suffices ∀ rules, evaluate.first policy words rules = decide ⟨rules, policy.default⟩ (.of words) from this _
  intro rules
  induction rules <;> simp [evaluate.first, Condition.evaluate_eq, *]

end Limen
