import Limen.Spec.Record

/-!
The part of eBPF (RFC 9669) that policies need, as Linux runs an XDP program on a little-endian
machine. It has no store, no call and no jump backwards.
-/
namespace Limen.Ebpf

/-- There is no stack, so there is no `r10`. -/
abbrev Register := Fin 10

inductive Operand where
  | constant (value : UInt64)
  | register (source : Register)
  deriving DecidableEq

/-- A `narrow` test compares the low halves. -/
structure Test where
  relation : Relation
  (negated narrow : Bool)
  deriving DecidableEq

inductive Instruction where
  | move (to : Register) (operand : Operand)
  /-- A constant of 64 bits, which takes the next slot too. -/
  | wide (to : Register) (value : UInt64)
  | secondSlot
  | alu (operator : Operator) (to : Register) (operand : Operand)
  /-- The 32-bit `and`. -/
  | mask (to : Register) (bits : UInt32)
  | swap (to : Register) (bytes : Nat)
  | load (to base : Register) (offset bytes : Nat)
  | goto (skip : Nat)
  | jump (test : Test) (left : Register) (right : Operand) (skip : Nat)
  | exit
  deriving DecidableEq

abbrev Program := Array Instruction

/-- As for the kernel's verifier, a pointer is not a number. -/
inductive Value where
  | unset
  | number (value : UInt64)
  /-- Points to `struct xdp_md`. -/
  | context
  | data (offset : Nat)
  | dataEnd

abbrev Registers := Vector Value 10

def Operand.value (registers : Registers) : Operand → Value
  | constant value => .number value
  | register source => registers[source]

inductive Fault where
  | noInstruction | unsetOrPointer | outsideTheRecord

inductive Step where
  | next (skip : Nat) (registers : Registers)
  | done (value : UInt32)
  | fault (fault : Fault)

/-- The lowest `bytes` bytes, in the opposite order. -/
def swapped (value : UInt64) (bytes : Nat) (higher : UInt64 := 0) : UInt64 :=
  match bytes with
  | 0 => higher
  | bytes + 1 => swapped (value / 256) bytes (256 * higher + value % 256)

def Test.passes (test : Test) (a b : UInt64) : Bool :=
  test.negated ^^
    if test.narrow then test.relation.holds a.toUInt32.toUInt64 b.toUInt32.toUInt64 else test.relation.holds a b

def step (record : Record) (r : Registers) : Instruction → Step
  | .move to operand =>
    match operand.value r with
    | .unset => .fault .unsetOrPointer
    | value => .next 0 (r.set to value)
  | .wide to value => .next 1 (r.set to (.number value))
  | .secondSlot => .fault .noInstruction
  | .alu operator to operand =>
    match r[to], operand.value r with
    | .number a, .number b => .next 0 (r.set to (.number (operator.apply a b)))
    | .data 0, .number b =>
      if operator = .add ∧ b < 0x10000 then .next 0 (r.set to (.data b.toNat)) else .fault .unsetOrPointer
    | _, _ => .fault .unsetOrPointer
  | .mask to bits =>
    match r[to] with
    | .number a => .next 0 (r.set to (.number (a.toUInt32 &&& bits).toUInt64))
    | _ => .fault .unsetOrPointer
  | .swap to bytes =>
    match r[to] with
    | .number a => .next 0 (r.set to (.number (swapped a bytes)))
    | _ => .fault .unsetOrPointer
  | .load to base offset bytes =>
    match r[base] with
    | .data start =>
      if start + offset + bytes ≤ record.size then .next 0 (r.set to (.number (littleEndian record (start + offset) bytes)))
      else .fault .outsideTheRecord
    | .context =>
      if offset = 0 ∧ bytes = 4 then .next 0 (r.set to (.data 0))
      else if offset = 4 ∧ bytes = 4 then .next 0 (r.set to .dataEnd)
      else .fault .outsideTheRecord
    | _ => .fault .outsideTheRecord
  | .goto skip => .next skip r
  | .jump test left right skip =>
    match r[left], right.value r, test with
    | .number a, .number b, _ => .next (if test.passes a b then skip else 0) r
    | .data offset, .dataEnd, { relation := .lessOrEqual, negated, narrow := false } =>
      .next (if negated ^^ offset ≤ record.size then skip else 0) r
    | _, _, _ => .fault .unsetOrPointer
  | .exit =>
    match r[0] with
    | .number value => .done value.toUInt32
    | _ => .fault .unsetOrPointer

def run (record : Record) (program : Program) (pc : Nat) (registers : Registers) : Except Fault UInt32 :=
  if _ : pc < program.size then
    match step record registers program[pc] with
    | .next skip registers => run record program (pc + 1 + skip) registers
    | .done value => .ok value
    | .fault fault => .error fault
  else .error .noInstruction
termination_by program.size - pc

def runOn (record : Record) (program : Program) : Except Fault UInt32 :=
  run record program 0 ((Vector.replicate 10 .unset).set 1 .context)

end Limen.Ebpf
