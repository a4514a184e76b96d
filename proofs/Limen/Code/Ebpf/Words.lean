import Limen.Code.Ebpf.Terms
import Limen.Code.Evaluate

/-! Finds the word of a policy that a term is. To diagrams, different words are unrelated. -/
namespace Limen.Ebpf

structure Word (policy : RecordPolicy) where
  term : Term
  (index mask : UInt32)
  is : ∀ record, policy.input record index &&& mask = (term.value record).toUInt32

/-- A hash table. -/
abbrev Words (policy : RecordPolicy) := Array (List (Word policy))

/-- Input words past this are never found. -/
abbrev MAX_WORDS := 0x10000

def Words.of (policy : RecordPolicy) : Words policy :=
  let count := policy.words.size
  add count (Nat.le_refl _) (.replicate (if count < 0x400 then 0x400 else MAX_WORDS) [])
where
  add : (count : Nat) → count ≤ policy.words.size → Words policy → Words policy
    | 0, _, table => table
    | index + 1, inside, table =>
      if small : index < MAX_WORDS then
        let term := policy.words[index]
        let word : Word policy := ⟨term, .ofNat index, term.support, fun record => by
          have : index % 2 ^ 32 = index := Nat.mod_eq_of_lt (by grind)
          simp [RecordPolicy.input, this, Array.getElem?_eq_getElem inside, term, Term.and_support]⟩
        let slot := place table.size term.hash 0 0
        add index (by omega) (table.setIfInBounds slot (word :: table.getD slot []))
      else add index (by omega) table

def Words.find {policy} (words : Words policy) (hash : UInt64) (term : Term) : Option { w : Word policy // w.term = term } :=
  among (words.getD (place words.size hash 0 0) [])
where
  among : List (Word policy) → Option { w : Word policy // w.term = term }
    | [] => none
    | word :: rest => if h : word.term.same term then some ⟨word, Term.eq_of_same h⟩ else among rest

variable {policy : RecordPolicy} (words : Words policy)

/-- The same digit, under the word and the mask by which the program's tests will be known. -/
def Words.digit (digit : Digit) : { d : Digit //
    d.low = digit.low ∧ d.high = digit.high ∧ ∀ record, d.value (policy.input record) = digit.value (policy.input record) } :=
  if h : digit.word < 0x10000 ∧ digit.word.toNat < policy.words.size then
    let term := policy.words[digit.word.toNat]
    match words.find term.hash term with
    | some ⟨word, same⟩ => ⟨{ digit with word := word.index, mask := word.mask &&& digit.mask }, rfl, rfl, fun record => by
      simp only [Digit.value, ← UInt32.and_assoc, word.is, same]
      simp [RecordPolicy.input, h.2, term]⟩
    | none => ⟨digit, by simp⟩
  else ⟨digit, by simp⟩

def Words.digits : List Digit → List Digit
  | [] => []
  | digit :: rest => words.digit digit :: digits rest

theorem Words.digits_eq (digits) : words.digits digits = digits.map (words.digit ·) := by
  induction digits <;> simp [Words.digits, *]

mutual
def Words.condition : Condition → Condition
  | .const value => .const value
  | .between digits => .between (words.digits digits)
  | .not inner => .not (condition inner)
  | .all parts => .all (reverse (conditions parts []))
  | .any parts => .any (reverse (conditions parts []))

def Words.conditions : List Condition → (done : List Condition) → List Condition
  | [], done => done
  | part :: rest, done => conditions rest (condition part :: done)
end

mutual
theorem Words.holds_condition (record) :
    ∀ c, (words.condition c).holds (policy.input record) = c.holds (policy.input record)
  | .const _ => rfl
  | .between _ => by simp [condition, Condition.holds, digits_eq, Function.comp_def, fun d => (words.digit d).2]
  | .not inner => by simp [condition, Condition.holds, holds_condition record inner]
  | .all parts => by simpa [condition] using congrArg (·.all id) (holds_conditions record parts [])
  | .any parts => by simpa [condition] using congrArg (·.any id) (holds_conditions record parts [])

theorem Words.holds_conditions (record) : ∀ parts done, (words.conditions parts done).map (·.holds (policy.input record)) =
    (parts.map (·.holds (policy.input record))).reverse ++ done.map (·.holds (policy.input record))
  | [], _ => rfl
  | part :: rest, done => by simp [conditions, holds_conditions record rest, holds_condition record part]
end

end Limen.Ebpf
