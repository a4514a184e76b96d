import Limen.Code.Diagram.Join
import Limen.Code.Evaluate

/-! Large sets of numbers. Each range goes in front of the higher ones in a few steps, with no look at the tables. -/
namespace Limen
open Diagram

/-- Whether every value passes these digits, as it does those after a prefix. -/
def isFull : List Digit → Bool
  | [] => true
  | digit :: rest => digit.low == 0 && digit.mask ≤ digit.high && isFull rest

theorem passes_of_isFull {digits} (full : isFull digits) (x) : atLeast x digits ∧ atMost x digits := by
  induction digits with
  | nil => simp [atLeast, atMost]
  | cons digit rest ih =>
    have : digit.value x ≤ digit.mask := UInt32.and_le_right
    simp only [isFull, atLeast, atMost] at *
    grind

/-- What is left where `word & mask` is `value`. -/
def whenEqual (word mask value : UInt32) (diagram : Diagram) :
    Build (Such fun x r => x word &&& mask = value → r = diagram.eval x) := do
  let ⟨onward, agrees⟩ ← onwards word mask value diagram
  match h : onward with
  | .node _ _ w m bound below _ =>
    if inside : w = word ∧ m = mask ∧ value < bound then return ⟨below, fun x => by grind [agrees x, eval]⟩
    else return ⟨onward, fun x => by grind [agrees x]⟩
  | _ => return ⟨onward, fun x => by grind [agrees x]⟩

/-- `inside` where the digit is within its bounds, and `outside` elsewhere. -/
def ifWithin (digit : Digit) (inside outside : Diagram) : Build (Such fun x r =>
    r = if digit.low ≤ digit.value x ∧ digit.value x ≤ digit.high then inside.eval x else outside.eval x) := do
  let upper ← ifAtMost digit.word digit.mask digit.high inside outside (shared := false)
  let result ← ifBelow digit.word digit.mask digit.low outside upper (shared := false)
  return ⟨result, fun x => by rw [result.2, upper.2]; grind [Digit.value]⟩

/-- `hit` within the range, and `others` elsewhere. `general` serves for a range that is not one within a prefix. -/
@[specialize] def prepend (hit : Diagram)
    (general : (digits : List Digit) → (others : Diagram) →
      Build (Such fun x r => r = if atLeast x digits && atMost x digits then hit.eval x else others.eval x)) :
    (digits : List Digit) → (others : Diagram) →
    Build (Such fun x r => r = if atLeast x digits && atMost x digits then hit.eval x else others.eval x)
  | [], _ => return ⟨hit, by simp [atLeast, atMost]⟩
  | digit :: rest, others => do
    if full : isFull rest then
      let result ← ifWithin digit hit others
      return ⟨result, fun x => by rw [result.2]; have := passes_of_isFull full x; grind [atLeast, atMost]⟩
    else if single : digit.low = digit.high then
      let there ← whenEqual digit.word digit.mask digit.low others
      let tie ← prepend hit general rest there
      let result ← ifWithin digit tie others
      return ⟨result, fun x => by rw [result.2, tie.2]; have := there.2 x; grind [atLeast, atMost, Digit.value]⟩
    else general (digit :: rest) others

def sameBits : List Digit → List Digit → Bool
  | [], [] => true
  | a :: as, b :: bs => a.word == b.word && a.mask == b.mask && sameBits as bs
  | _, _ => false

/-- Whether these are at least `least` ranges of one number. -/
def isLargeSet (least : Nat) : List Condition → Bool
  | [.between _] => least ≤ 1
  | .between a :: rest@(.between b :: _) => sameBits a b && isLargeSet (least - 1) rest
  | _ => false

end Limen
