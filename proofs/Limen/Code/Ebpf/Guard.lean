import Limen.Code.Diagram.Recall
import Limen.Code.Diagram.Runs
import Limen.Code.Ebpf.Words

/-! Lowers a rule from its last test to its first. Where they come in order, that needs no join. -/
namespace Limen.Ebpf

variable {policy : RecordPolicy} (words : Words policy)

/-- `yes` where the test passes, and nothing elsewhere. -/
abbrev Guarded (policy : RecordPolicy) (test : Input → Bool) (yes : Diagram) :=
  { d : Diagram // ∀ record, d.eval (policy.input record) = if test (policy.input record) then yes.eval (policy.input record) else none }

/-- Longer lists are joined by halves, since out of order they would take quadratic time here. -/
def isShort {α} : List α → (most : Nat) → Bool
  | [], _ => true
  | _ :: _, 0 => false
  | _ :: rest, most + 1 => isShort rest most

def guardByJoin (condition : Condition) (yes : Diagram) : Build (Guarded policy (condition.holds ·) yes) := do
  let holds ← lowerOnce 3 (words.condition condition)
  let d ← Join.both.byRuns holds yes
  return ⟨d, fun record => by simp only [d.2, holds.2, words.holds_condition]; split <;> rfl⟩

def guardDigit (given : Digit) (yes : Diagram) : Build (Guarded policy ((Condition.between [given]).holds ·) yes) := do
  let ⟨digit, same⟩ := words.digit given
  if (← rankOf digit.word digit.mask) < yes.rank then
    let upper ← ifAtMost digit.word digit.mask digit.high yes .empty (shared := false)
    let run ← ifBelow digit.word digit.mask digit.low .empty upper (shared := false)
    let d ← shareRun run
    return ⟨d, fun record => by
      have := same.2.2 record
      simp only [d.2, run.2, upper.2, holds_between, atLeast, atMost, ← this, ← same.1, ← same.2.1]
      grind [Digit.value]⟩
  else guardByJoin words (.between [given]) yes

mutual
def guard : (condition : Condition) → (yes : Diagram) → Build (Guarded policy (condition.holds ·) yes)
  | .between [digit], yes => guardDigit words digit yes
  | .all parts, yes =>
    if isShort parts 16 then do let d ← guardAll parts yes; return ⟨d, by simpa only [holds_all] using d.2⟩
    else guardByJoin words _ yes
  | .any parts, yes =>
    if isShort parts 4 then do let d ← guardAny parts yes; return ⟨d, by simpa only [holds_any] using d.2⟩
    else guardByJoin words _ yes
  | condition, yes => guardByJoin words condition yes

def guardAll : (parts : List Condition) → (yes : Diagram) → Build (Guarded policy (fun x => parts.all (·.holds x)) yes)
  | [], yes => return ⟨yes, fun _ => rfl⟩
  | part :: rest, yes => do
    let later ← guardAll rest yes
    let d ← guard part later
    return ⟨d, fun record => by rw [d.2, later.2]; grind⟩

def guardAny : (parts : List Condition) → (yes : Diagram) → Build (Guarded policy (fun x => parts.any (·.holds x)) yes)
  | [], _ => return ⟨.empty, fun _ => rfl⟩
  | part :: rest, yes => do
    let later ← guardAny rest yes
    let own ← guard part yes
    let d ← Join.first.byRuns own later
    return ⟨d, fun record => by rw [d.2, own.2, later.2]; grind [Join.apply]⟩
end

end Limen.Ebpf
