import Limen.Spec.Bytes
import Limen.Code.Words

/-! The checks that Linux makes before it accepts a program. -/
namespace Limen.Bpf

inductive Use where
  | seccomp | socket

inductive Flaw where
  | length | opcode | notForSeccomp | offset | slot | uninitialised | divisionByZero | shift | jump | noReturn

def Instruction.flaw (use : Use) (following : Nat) : Instruction → Option Flaw
  | load size k =>
    match use with
    | .seccomp => if size ≠ .word then some .notForSeccomp else if k < 64 ∧ k % 4 = 0 then none else some .offset
    | .socket => if k < 0xfffff000 ∨ k < 0xfffff040 ∧ k % 4 = 0 then none else some .offset
  | loadIndexed .. | loadHeaderLength _ => if use matches .seccomp then some .notForSeccomp else none
  | fetch _ slot | store _ slot => if slot < 16 then none else some .slot
  | alu operation operand =>
    if use matches .seccomp && operation matches .mod then some .notForSeccomp
    else match operand with
      | .k k =>
        if operation.divides && k == 0 then some .divisionByZero
        else if operation.shifts && k ≥ 32 then some .shift else none
      | .x => none
  | goto skip => if skip < 4096 ∧ skip.toNat < following then none else some .jump
  | jump _ _ yes no => if yes.toNat < following ∧ no.toNat < following then none else some .jump
  | _ => none

/-- The slots that have been written, a bit for each, once the instruction has run. -/
@[inline] def Instruction.writes (written : UInt32) : Instruction → UInt32
  | store _ slot => written ||| single slot.toNat
  | _ => written

/-- Linux carries what is written past a return too, and so refuses some programs that are safe. -/
@[inline] def Instruction.skips : Instruction → Nat × Nat
  | goto skip => (skip.toNat, skip.toNat)
  | jump _ _ yes no => (yes.toNat, no.toNat)
  | _ => (0, 0)

/-- For each instruction, the slots that every path to it writes. `flawAt` checks the answer. -/
def writtenBefore (program : Program) : Array UInt32 := go 0 (meet (filled program.size 0xffff) 0 0)
where
  @[noinline] meet (written : Array UInt32) (pc : Nat) (slots : UInt32) :=
    written.setIfInBounds pc (written.getD pc 0 &&& slots)
  go (pc : Nat) (written : Array UInt32) : Array UInt32 :=
    if _ : pc < program.size then
      if (program[pc].flaw .socket (program.size - pc - 1)).isSome then go (pc + 1) written else
      let after := program[pc].writes (written.getD pc 0)
      let (yes, no) := program[pc].skips
      go (pc + 1) (meet (meet written (pc + 1 + yes) after) (pc + 1 + no) after)
    else written

@[inline] def Instruction.canFetch (written : UInt32) : Instruction → Bool
  | fetch _ slot => bit written slot.toNat
  | _ => true

@[inline] def flawAt (use : Use) (size : Nat) (written : Array UInt32) (pc : Nat) (i : Instruction) : Option Flaw :=
  match i.flaw use (size - pc - 1) with
  | some flaw => some flaw
  | none =>
    let before := written.getD pc 0
    let yes := written.getD (pc + 1 + i.skips.1) 0
    let no := written.getD (pc + 1 + i.skips.2) 0
    if pc + 1 = size ∧ !i matches .ret _ | .retA then some .noReturn
    else if i.canFetch before ∧ yes &&& i.writes before = yes ∧ no &&& i.writes before = no then none
    else some .uninitialised

def flawFrom (use : Use) (program : Program) (written : Array UInt32) (pc : Nat) : Option (Nat × Flaw) :=
  if _ : pc < program.size then
    match flawAt use program.size written pc program[pc] with
    | some flaw => some (pc, flaw)
    | none => flawFrom use program written (pc + 1)
  else none

/-- The first instruction that Linux would refuse, and why. -/
def firstFlaw (use : Use) (program : Program) : Option (Nat × Flaw) :=
  let written := writtenBefore program
  if program.size = 0 ∨ program.size > 4096 ∨ written.getD 0 0 ≠ 0 then some (0, .length)
  else flawFrom use program written 0

/-- Decodes and checks. -/
def vet (use : Use) (bytes : Array UInt8) : Except (Nat × Flaw) Program :=
  if bytes.size % 8 ≠ 0 then .error (0, .length) else
  match decode bytes with
  | .error pc => .error (pc, .opcode)
  | .ok program =>
    match firstFlaw use program with
    | some flaw => .error flaw
    | none => .ok program

theorem vet_ok {use bytes program} (h : vet use bytes = .ok program) :
    decode bytes = .ok program ∧ firstFlaw use program = none := by
  grind [vet]

end Limen.Bpf
