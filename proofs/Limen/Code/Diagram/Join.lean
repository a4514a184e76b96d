import Limen.Code.Diagram.Runs

/-! Making diagrams from diagrams. -/
namespace Limen
open Diagram

/-- After `shallow` tests on one path, the diagrams are wide, and the rest is joined by runs. -/
def joinWithin (join : Join) (shallow depth : Nat) (a b : Diagram) :
    Build (Such fun x r => r = join.apply (a.eval x) (b.eval x)) := do
  match h : join.shortcut a b with
  | some result => return ⟨result, Join.eval_shortcut h⟩
  | none =>
    if let some result := (← get).recall join a b then return result
    let shallow + 1 := shallow | joinRuns join depth a b
    let depth + 1 := depth | throw ()
    let .node rank _ word mask bound _ _ := if a.precedes b then a else b | throw ()
    spend
    let below ← joinWithin join shallow depth (a.whenBelow word mask bound) (b.whenBelow word mask bound)
    let above ← joinWithin join shallow depth (a.whenAbove word mask bound) (b.whenAbove word mask bound)
    let made ← node rank word mask bound below above
    let result : Such _ := ⟨made, fun x => by
      rw [made.2, below.2, above.2]
      split <;> simp [eval_whenBelow, eval_whenAbove, *]⟩
    modify (·.remember join a b result)
    return result

@[inline] def Join.of (join : Join) (a b : Diagram) : Build (Such fun x r => r = join.apply (a.eval x) (b.eval x)) := do
  joinWithin join 8192 (← maxDepth) a b

def choose (condition yes no : Diagram) :
    Build (Such fun x r => r = if (condition.eval x).isSome then yes.eval x else no.eval x) := do
  let yes ← Join.both.of condition yes
  let no ← Join.unless.of condition no
  let result ← Join.first.of yes no
  return ⟨result, fun x => by rw [result.2, yes.2, no.2]; grind [Join.apply]⟩

/-- Passes over every test of `word & mask` that must fail from `bound` on. -/
def onwards (word mask bound : UInt32) (diagram : Diagram) :
    Build (Such fun x r => ¬x word &&& mask < bound → r = diagram.eval x) := do
  match h : diagram with
  | .node _ _ w m b _ above =>
    if fails : w = word ∧ m = mask ∧ b ≤ bound then
      spend
      let rest ← onwards word mask bound above
      return ⟨rest, fun x => by grind [rest.2 x, eval]⟩
    else return ⟨diagram, by simp⟩
  | _ => return ⟨diagram, by simp⟩

/-- Copies the tests of `word & mask` in `below` as far as `bound`, and goes on with `above`. -/
def splice (rank : UInt64) (word mask bound : UInt32) (above : Diagram) (shared : Bool) :
    (depth : Nat) → (below : Diagram) →
    Build (Such fun x r => r = if x word &&& mask < bound then below.eval x else above.eval x)
  | 0, _ => throw ()
  | depth + 1, below => do
    spend
    match h : below with
    | .node _ _ w m b lower rest =>
      if same : w = word ∧ m = mask then
        if inside : b < bound then
          let rest ← splice rank word mask bound above shared depth rest
          let result ← node rank word mask b lower rest shared
          return ⟨result, fun x => by rw [result.2, rest.2]; grind [eval]⟩
        else
          let result ← node rank word mask bound lower above shared
          return ⟨result, fun x => by rw [result.2]; grind [eval]⟩
      else node rank word mask bound below above shared
    | _ => node rank word mask bound below above shared

def ifBelow (word mask bound : UInt32) (below above : Diagram) (shared := true) :
    Build (Such fun x r => r = if x word &&& mask < bound then below.eval x else above.eval x) := do
  if h : bound = 0 then return ⟨above, by simp [h]⟩
  else if h : mask < bound then
    return ⟨below, fun x => by simp [UInt32.lt_of_le_of_lt UInt32.and_le_right h]⟩
  else
    let rank ← rankOf word mask
    if rank ≤ below.rank && rank ≤ above.rank then
      let upper ← onwards word mask bound above
      let result ← splice rank word mask bound upper shared (← maxDepth) below
      return ⟨result, fun x => by rw [result.2]; grind [upper.2 x]⟩
    else
      spend
      let test ← node rank word mask bound (.leaf 0) .empty
      let result ← choose test below above
      return ⟨result, fun x => by rw [result.2, test.2]; grind⟩

def ifAtMost (word mask most : UInt32) (below above : Diagram) (shared := true) :
    Build (Such fun x r => r = if x word &&& mask ≤ most then below.eval x else above.eval x) := do
  if h : mask ≤ most then return ⟨below, fun x => by simp [UInt32.le_trans UInt32.and_le_right h]⟩
  else
    let result ← ifBelow word mask (most + 1) below above shared
    return ⟨result, fun x => by rw [result.2]; grind⟩

/-- Goes three ways, by how `word & mask` compares with `value`. -/
def compare (word mask value : UInt32) (less equal greater : Diagram) : Build (Such fun x r =>
    r = if x word &&& mask = value then equal.eval x
      else if x word &&& mask < value then less.eval x else greater.eval x) := do
  let rest ← ifAtMost word mask value equal greater
  let result ← ifBelow word mask value less rest
  return ⟨result, fun x => by rw [result.2, rest.2]; grind⟩

end Limen
