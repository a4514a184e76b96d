import Limen.Code.Kernel.Spellings
import Limen.Code.Lists

/-!
The checker for the kernel's machine code. It pairs each slot of the eBPF with an offset in the code,
from the first on, and sees that both sides take the same step from every pair to later pairs.
-/
namespace Limen.Kernel
open X86 (Cpu)

structure Subject where
  program : Ebpf.Program
  tails : Array (List UInt8)
  frame : Frame

/-- A slot, and the offset that stands for it. -/
abbrev Pair := Nat × Nat

/-- Where a jump goes, unless it is so far that the number might not fit a machine word. -/
def nearTarget (next : Nat) (displacement : UInt32) : Option Nat :=
  if displacement < 0x10000000 ∨ displacement > 0xf0000000 then X86.target next displacement else none

namespace Subject
variable (subject : Subject)

/-- An instruction, and the offset after it. -/
def fetch (offset : Nat) : Option (X86.Instruction × Nat) :=
  match X86.instruction.on (subject.tails.getD offset []) with
  | some (instruction, length) => some (instruction, offset + length)
  | none => none

def epilogueAt (offset : Nat) : Option (Unit × Nat) := subject.frame.epilogue.on (subject.tails.getD offset [])

/-- Follows unconditional jumps, so that each slot has one offset. -/
def settle (offset : Nat) : (jumps : Nat) → Nat
  | 0 => offset
  | jumps + 1 =>
    match subject.fetch offset with
    | some (.jmp displacement, next) => match nearTarget next displacement with | some to => settle to jumps | none => offset
    | _ => offset

/-- The offset after the code for an instruction that sets `to`. -/
def afterAssignment (to : Ebpf.Register) (instruction : Ebpf.Instruction) (offset : Nat) : Option Nat :=
  match subject.fetch offset with
  | some (.assign width register result, next) =>
    if register ≠ home to then none
    else if spells to width result instruction then some next
    else match subject.fetch next with
      | some (.assign width' register' result', after) =>
        if instruction = .swap to 2 ∧ register' = register ∧ width' = .w32 ∧
          (width = .w32 ∧ result = .bswap ∧ result' = .alu .shr (.immediate 16) ∨ width = .w64 ∧ result = .ror ∧ result' = .movzx register 0xffff)
        then some after else none
      | _ => none
  | _ => none

/-- The offset after one `lea` that stands for a move and an addition. -/
def afterSum (to : Ebpf.Register) (instruction : Ebpf.Instruction) (pc offset : Nat) : Option Nat :=
  match instruction, subject.program[pc + 1]?, subject.fetch offset with
  | .move _ (.register source), some (.alu .add to' (.constant value)), some (.assign .w64 register (.lea address), next) =>
    if to' = to ∧ register = home to ∧ address = ⟨home source, 4, 0, address.displacement⟩ ∧ Ebpf.signExtended address.displacement = value
    then some next else none
  | _, _, _ => none

def conditionOf : Ebpf.Relation → X86.Condition
  | .equal => .equal | .less => .below | .lessOrEqual => .belowOrEqual

def compares (test : Ebpf.Test) (left : Ebpf.Register) (right : Ebpf.Operand) : X86.Instruction → Bool
  | .cmp width register source => (width = .w32 ↔ test.narrow) ∧ register = home left ∧ isOperand right source
  | .test width register source => (width = .w32 ↔ test.narrow) ∧ register = home left ∧ source = .register register ∧ right = .constant 0
  | _ => false

def afterJump (test : Ebpf.Test) (left : Ebpf.Register) (right : Ebpf.Operand) (skip pc offset : Nat) : Option (List Pair) := do
  let (first, middle) ← subject.fetch offset
  let (.jcc condition negated displacement, next) ← subject.fetch middle | none
  let to ← nearTarget next displacement
  if compares test left right first ∧ condition = conditionOf test.relation ∧ negated = test.negated then some [(pc + 1 + skip, to), (pc + 1, next)]
  else none

/-- `a < k` as `a ≤ k - 1`, whose constant may be shorter. -/
def inclusive (test : Ebpf.Test) (right : Ebpf.Operand) : Ebpf.Test × Ebpf.Operand :=
  match test.relation, right with
  | .less, .constant k => if 0 < k ∧ k < 0x80000000 then ({ test with relation := .lessOrEqual }, .constant (k - 1)) else (test, right)
  | _, _ => (test, right)

/-- The pairs after arithmetic whose own flags serve the test for zero in the slot that is `following`. -/
def afterFlags (to : Ebpf.Register) (instruction : Ebpf.Instruction) (following offset : Nat) : Option (List Pair) :=
  match subject.program[following]?, subject.fetch offset with
  | some (.jump test left (.constant zero) skip), some (.assign width register result, middle) =>
    match subject.fetch middle with
    | some (.jcc .equal negated displacement, next) =>
      if register = home to ∧ left = to ∧ zero = 0 ∧ negated = test.negated ∧ test.relation = .equal ∧ (test.narrow → width = .w32) ∧
        spells to width result instruction ∧ (result.flags 0 0).isSome
      then (nearTarget next displacement).map fun target => [(following + 1 + skip, target), (following + 1, next)] else none
    | _ => none
  | _, _ => none

/-- The pairs that come after a pair, if both sides agree on the step. -/
def successors (pc offset : Nat) : Ebpf.Instruction → Option (List Pair)
  | .exit => if (subject.epilogueAt offset).isSome then some [] else none
  | .goto skip => some [(pc + 1 + skip, offset)]
  | .jump test left right skip =>
    match subject.afterJump test left right skip pc offset with
    | some pairs => some pairs
    | none => subject.afterJump (inclusive test right).1 left (inclusive test right).2 skip pc offset
  | instruction => do
    let (to, skip) ← destination instruction
    if subject.frame.mustKeep (home to) then none
    else match subject.afterFlags to instruction (pc + 1 + skip) offset, subject.afterAssignment to instruction offset with
      | some pairs, _ => some pairs
      | none, some next => some [(pc + 1 + skip, next)]
      | none, none => (subject.afterSum to instruction pc offset).map fun next => [(pc + 2, next)]

/-- `offsets` has 0 for a slot that nothing has led to. -/
def record (after : Nat) (offsets : Array Nat) : List Pair → Option (Array Nat)
  | [] => some offsets
  | (pc, offset) :: rest =>
    let (offset, known) := (subject.settle offset 256, offsets.getD pc 0)
    if after < pc ∧ pc < offsets.size ∧ offset ≠ 0 ∧ (known = 0 ∨ known = offset) then record after (offsets.setIfInBounds pc offset) rest else none

/-- The first pair at which the two sides part. -/
def partingFrom (offsets : Array Nat) (pc : Nat) : Option Pair :=
  if _ : pc < subject.program.size then
    let offset := offsets.getD pc 0
    if offset = 0 then partingFrom offsets (pc + 1) else
    match (subject.successors pc offset subject.program[pc]).bind (subject.record pc offsets) with
    | some offsets => partingFrom offsets (pc + 1)
    | none => some (pc, offset)
  else none

/-- `Option`'s own comparison would need closures. -/
def hasAt (pc : Nat) (wanted : Ebpf.Instruction) : Bool :=
  match subject.program[pc]? with
  | some found => found = wanted
  | none => false

theorem hasAt_eq {subject : Subject} {pc wanted} (h : subject.hasAt pc wanted) : subject.program[pc]? = some wanted := by
  unfold hasAt at h; split at h <;> simp_all

/-- The kernel widens the program's first two loads, since its context holds whole pointers. -/
def parting (start : Nat) : Option Pair :=
  match subject.fetch start with
  | some (.assign .w64 6 (.mov stop), middle) =>
    match subject.fetch middle with
    | some (.assign .w64 7 (.mov data), next) =>
      if subject.hasAt 0 (.load 2 1 4 4) ∧ subject.hasAt 1 (.load 1 1 0 4) ∧
        stop = .memory ⟨7, 4, 0, 8⟩ 8 ∧ data = .memory ⟨7, 4, 0, 0⟩ 8 then
        match subject.record 1 (.replicate subject.program.size 0) [(2, next)] with
        | some offsets => subject.partingFrom offsets 2
        | none => some (2, next)
      else some (0, start)
    | _ => some (1, middle)
  | _ => some (0, start)

/-- Reading straight on, the first offset that is outside the specification. This only chooses between two refusals. -/
def firstUnknown (offset : Nat) (afterEpilogue : Bool) : (fuel : Nat) → Option Nat
  | 0 => none
  | fuel + 1 =>
    match subject.fetch offset, subject.epilogueAt offset with
    | some (_, next), _ => firstUnknown next false fuel
    | _, some (_, length) => firstUnknown (offset + length) true fuel
    | _, _ =>
      match subject.tails.getD offset [] with
      | [] => none
      -- `int3` follows a return, against speculation.
      | byte :: _ => if afterEpilogue ∧ byte = 0xcc then firstUnknown (offset + 1) true fuel else some offset

end Subject

inductive Answer where
  | accepted
  | parts (slot offset : Nat)
  | unknown (offset : Nat)

def check (bytes code : Array UInt8) : Answer :=
  let tails := tails code
  match Ebpf.decode bytes, prologue.on (tails.getD 0 []) with
  | .ok program, some (frame, start) =>
    let subject : Subject := { program, tails, frame }
    match subject.parting start with
    | none => .accepted
    | some (slot, offset) =>
      match subject.firstUnknown start false code.size with
      | some offset => .unknown offset
      | none => if program[slot]? matches some (.alu .divide ..) | some (.alu .remainder ..) then .unknown offset else .parts slot offset
  | _, _ => .unknown 0

end Limen.Kernel
