import Limen.Code.Bpf.Check
import Limen.Code.Bpf.Plain
import Limen.Code.Diag.Words
import Limen.Code.Ebpf.Check
import Limen.Code.Ebpf.Evaluate
import Limen.Code.Jit.Compile
import Limen.Code.Kernel.Check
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
  match vet .seccomp bytes with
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

open Tables (Claim Plan RootPlan)

@[export limen_table_rule] def tableRule (holds mayHold : Condition) (allows : Bool) : Tables.Rule := { holds, mayHold, allows }
@[export limen_plan_rule] def planRule (number : UInt32) : Plan := .rule number.toNat
@[export limen_plan_merge] def planMerge (left right : Plan) : Plan := .merge left right
@[export limen_root_plan] def rootPlan (merges : Plan) (late : UInt32) : RootPlan := { merges, late }
@[export limen_classify] def classify (field : UInt32) (policy : Policy) : Claim := .classify field.toNat policy

@[export limen_enforce] def enforce (layer : UInt32) (toDevice : Bool) (rules : List Tables.Rule) (plans : List RootPlan) : Claim :=
  .enforce layer toDevice rules plans

/-- The last answer, and the store that it left. -/
abbrev Checker := Bool × Store

/-- Tests go in the order that the compiler of tables gives them. -/
@[export limen_new_checker] def newChecker (fuel : UInt32) : Checker := (false, .new ⟨0, 0, false, 0⟩ 0 fuel)

@[export limen_check_tables]
def checkTables (checker : Checker) (cells : Array UInt32) (claims : List Claim) (depth fuel : UInt32) : Checker :=
  Tables.check cells claims { checker.2 with depth := depth.toNat, fuel }

@[export limen_accepted] def accepted (checker : Checker) : Bool := checker.1
@[export limen_nodes] def nodes (checker : Checker) : UInt32 := checker.2.serial

open Ebpf (Term RecordPolicy Tree)

@[export limen_term_const] def termConst (value : UInt64) : Term := .const value

/-- One byte has no order, and a program loads it in only one way. -/
@[export limen_term_load] def termLoad (offset : UInt32) (bytes : UInt8) (bigEndian : Bool) : Term :=
  if bigEndian && bytes != 1 then .bigEndian offset.toNat bytes.toNat else .load offset.toNat bytes.toNat

@[export limen_term_binary] def termBinary (operator : Ebpf.Operator) (left right : Term) : Term := .binary operator left right
@[export limen_term_compare] def termCompare (relation : Ebpf.Relation) (left right : Term) : Term := .compare relation left right

@[export limen_record_policy] def recordPolicy (policy : Policy) (size : UInt32) (words : List Term) : RecordPolicy :=
  { policy with size := size.toNat, words := words.foldl Array.push #[] }

@[export limen_tree] def tree (stop : UInt32) (plan : Plan) : Tree := { stop := stop.toNat, plan }
@[export limen_decide_record] def decideRecord (policy : RecordPolicy) (record : Array UInt8) : UInt32 := policy.evaluate record

abbrev Decoded := Except Nat Ebpf.Program

@[export limen_decode_program] def decodeProgram (bytes : Array UInt8) : Decoded := Ebpf.decode bytes

@[export limen_run_program] def runProgram (decoded : Decoded) (record : Array UInt8) : Array UInt32 :=
  match decoded with
  | .error slot => (answer 1).push (.ofNat slot)
  | .ok program =>
    match Ebpf.runOn record program with
    | .ok value => (answer 0).push value
    | .error fault => (answer 2).push (.ofNat fault.ctorIdx)

@[export limen_check_program]
def checkProgram (policy : RecordPolicy) (bytes : Array UInt8) (trees : List Tree) (path depth fuel : UInt32) : Array UInt32 :=
  match Ebpf.check policy bytes trees path.toNat depth.toNat fuel with
  | .accepted => answer 0
  | .undecodable _ => answer 1
  | .doubted words => words.foldl Array.push (answer 2)
  | .undecided => answer 3

@[export limen_check_kernel_code] def checkKernelCode (bytes code : Array UInt8) : Array UInt32 :=
  match Kernel.check bytes code with
  | .accepted => answer 0
  | .parts slot offset => answer 1 |>.push (.ofNat slot) |>.push (.ofNat offset)
  | .unknown offset => (answer 2).push (.ofNat offset)

/-- A program that passed its safety check, or the answer that says why it did not. -/
abbrev Vetted := Except (Array UInt32) (Use × Program)

@[export limen_vet] def vetClassic (forPackets : Bool) (bytes : Array UInt8) : Vetted :=
  let use : Use := if forPackets then .socket else .seccomp
  match vet use bytes with
  | .ok program => .ok (use, program)
  | .error (pc, flaw) => .error (flawed pc flaw)

@[export limen_vet_diag] def vetDiag (bytes : Array UInt8) : Vetted :=
  match Diag.firstFlaw bytes with
  | none => .ok (.seccomp, Diag.translate bytes)
  | some (offset, flaw) => .error (answer 1 |>.push (.ofNat offset) |>.push (.ofNat flaw.ctorIdx))

@[export limen_flaw] def flaw : Vetted → Array UInt32
  | .ok (_, program) => (answer 0).push (.ofNat program.size)
  | .error why => why

@[export limen_jit] def jit (vetted : Vetted) (processor : Processor) (keys : Array UInt32) : Array UInt8 :=
  match vetted with
  | .ok (use, program) => processor.compile { use, program, keys }
  | .error _ => #[]

@[export limen_jit_labels] def jitLabels (vetted : Vetted) (processor : Processor) : Array UInt32 :=
  match vetted with
  | .ok (use, program) => processor.labels { use, program, keys := #[] }
  | .error _ => #[]

@[export limen_interpret] def interpret (vetted : Vetted) (input : Array UInt8) (wire : UInt32) : UInt32 :=
  match vetted with
  | .ok (.socket, program) => (runOn (captured input wire) program).toOption.getD 0
  | .ok (.seccomp, program) => (runOn (call (.ofBytes input)) program).toOption.getD 0
  | .error _ => 0

@[export limen_encode_diag] def encodeDiag (words : Array UInt32) : Array UInt8 := Diag.encode (Diag.ofWords words (words.size / 10) [])
@[export limen_decode_diag] def decodeDiag (bytes : Array UInt8) : Array UInt32 := Diag.toWords (tails bytes) 0 #[] bytes.size

end Limen.Exports
