/-! What a policy means. -/
namespace Limen

/-- What is being judged: 32-bit words, by index. -/
abbrev Input := UInt32 → UInt32

/-- One place of a number in base 2³²: some bits of a word, and that place of two bounds. -/
structure Digit where
  (word mask low high : UInt32)

@[inline] def Digit.value (digit : Digit) (input : Input) : UInt32 := input digit.word &&& digit.mask

/-- The number with these digits, the most significant first. -/
def number : List UInt32 → Nat
  | [] => 0
  | digit :: rest => digit.toNat * (2 ^ 32) ^ rest.length + number rest

inductive Condition where
  | const (value : Bool)
  | between (digits : List Digit)
  | not (inner : Condition)
  | all (parts : List Condition)
  | any (parts : List Condition)

def Condition.holds (input : Input) : Condition → Bool
  | const value => value
  | between digits =>
    let value := number (digits.map (·.value input))
    number (digits.map (·.low)) ≤ value && value ≤ number (digits.map (·.high))
  | not inner => !inner.holds input
  | all parts => (parts.map (·.holds input)).all id
  | any parts => (parts.map (·.holds input)).any id

structure Rule where
  condition : Condition
  verdict : UInt32

structure Policy where
  rules : List Rule
  default : UInt32

/-- The first rule that matches decides. -/
def Policy.decide (policy : Policy) (input : Input) : UInt32 :=
  match policy.rules.find? (·.condition.holds input) with
  | some rule => rule.verdict
  | none => policy.default

end Limen
