import Limen.Code.Bpf.Check
import Limen.Code.Bpf.Plain
import Limen.Code.Tables.Check

/-!
What Rust calls. Every function takes ownership of its arguments. An answer is an array of words,
of which the first says what kind it is.
-/
namespace Limen.Exports
open Bpf

@[export limen_digit] def digit (word mask low high : UInt32) : Digit := { word, mask, low, high }
@[export limen_const] def const (value : Bool) : Condition := .const value
@[export limen_between] def between (digits : List Digit) : Condition := .between digits
@[export limen_not] def not (inner : Condition) : Condition := .not inner
@[export limen_all] def all (parts : List Condition) : Condition := .all parts
@[export limen_any] def any (parts : List Condition) : Condition := .any parts
@[export limen_rule] def rule (condition : Condition) (verdict : UInt32) : Rule := { condition, verdict }
@[export limen_policy] def policy (rules : List Rule) (default : UInt32) : Policy := { rules, default }

def answer (kind : UInt32) : Array UInt32 := filled 1 kind

def flawed (pc : Nat) (flaw : Flaw) : Array UInt32 := answer 1 |>.push (.ofNat pc) |>.push (.ofNat flaw.ctorIdx)

@[export limen_decide] def decide (policy : Policy) (words : Array UInt32) : UInt32 := policy.evaluate words

/-- Empty if there is no program. -/
@[export limen_compile_plainly] def compile (policy : Policy) : Array UInt8 := (compilePlainly policy).getD #[]

@[export limen_run_filter] def runFilter (bytes : Array UInt8) (words : Array UInt32) : Array UInt32 :=
  match admit .seccomp bytes with
  | .error (pc, flaw) => flawed pc flaw
  | .ok program =>
    match runCall program words with
    | .ok value => (answer 0).push value
    | .error _ => answer 3

@[export limen_check_filter] def checkFilter (policy : Policy) (bytes : Array UInt8) (depth fuel : UInt32) : Array UInt32 :=
  match check policy bytes depth.toNat fuel with
  | .accepted => answer 0
  | .flawed pc flaw => flawed pc flaw
  | .differs d => d.words.foldl Array.push (answer 2 |>.push d.policy |>.push d.program)
  | .undecided => answer 3

open Tables (Claim Plan)

@[export limen_table_rule] def tableRule (holds mayHold : Condition) (allows : Bool) : Tables.Rule := { holds, mayHold, allows }
@[export limen_plan_rule] def planRule (number : UInt32) : Plan := .rule number.toNat
@[export limen_plan_merge] def planMerge (left right : Plan) : Plan := .merge left right
@[export limen_classify] def classify (field : UInt32) (policy : Policy) : Claim := .classify field.toNat policy

@[export limen_enforce] def enforce (layer : UInt32) (toDevice : Bool) (rules : List Tables.Rule) (plans : List Plan) : Claim :=
  .enforce layer toDevice rules plans

/-- The last answer, and the store that it left. -/
abbrev Checker := Bool × Store

/-- Tests go in the order that the compiler of tables gives them. -/
@[export limen_new_checker] def newChecker (fuel : UInt32) : Checker := (false, .new ⟨0, 0, false⟩ 0 fuel)

@[export limen_check_tables]
def checkTables (checker : Checker) (cells : Array UInt32) (claims : List Claim) (depth fuel : UInt32) : Checker :=
  Tables.check cells claims { checker.2 with depth := depth.toNat, fuel }

@[export limen_accepted] def accepted (checker : Checker) : Bool := checker.1
@[export limen_nodes] def nodes (checker : Checker) : UInt32 := checker.2.serial

end Limen.Exports
