import Limen.Spec.Ebpf

/-! What bytes mean: an array of `struct bpf_insn`, little-endian. -/
namespace Limen.Ebpf

/-- From the high four bits of an opcode. -/
@[inline] def Operator.ofCode : UInt32 → Option Operator
  | 0x0 => add | 0x1 => subtract | 0x2 => multiply | 0x3 => divide | 0x4 => or | 0x5 => and
  | 0x6 => shiftLeft | 0x7 => shiftRight | 0x9 => remainder | 0xa => xor
  | _ => none

/-- Linux refuses other constants. -/
def Operator.allows : Operator → Operand → Bool
  | divide, .constant value | remainder, .constant value => value != 0
  | shiftLeft, .constant value | shiftRight, .constant value => value < 64
  | _, _ => true

@[inline] def Test.ofCode (narrow : Bool) : UInt32 → Option Test
  | 0x1 => some ⟨.equal, false, narrow⟩       | 0x5 => some ⟨.equal, true, narrow⟩
  | 0xa => some ⟨.less, false, narrow⟩        | 0x3 => some ⟨.less, true, narrow⟩
  | 0xb => some ⟨.lessOrEqual, false, narrow⟩ | 0x2 => some ⟨.lessOrEqual, true, narrow⟩
  | _ => none

@[inline] def signExtended (imm : UInt32) : UInt64 :=
  if imm < 0x80000000 then imm.toUInt64 else imm.toUInt64 ||| 0xffffffff00000000

/-- As in Linux, a field that an instruction does not use must be 0. No offset may be negative. -/
def instructionAt (bytes : Array UInt8) (pc : Nat) : Option Instruction :=
  let slot := littleEndian bytes (8 * pc) 8
  let code := slot.toUInt32 &&& 0xff
  let dst := (slot.toUInt32 >>> 8 &&& 0xf).toNat
  let src := (slot.toUInt32 >>> 12 &&& 0xf).toNat
  let offset := (slot.toUInt32 >>> 16).toNat
  let imm := (slot >>> 32).toUInt32
  if h : dst < 10 ∧ src < 10 ∧ offset < 0x8000 then
    let to : Register := ⟨dst, h.1⟩
    let source : Register := ⟨src, h.2.1⟩
    match code with
    | 0x00 => given (slot.toUInt32 = 0) .secondSlot
    | 0x18 =>
      let next := littleEndian bytes (8 * pc + 8) 8
      given (src = 0 ∧ offset = 0 ∧ next.toUInt32 = 0) (.wide to (next ||| imm.toUInt64))
    | 0x71 => given (imm = 0) (.load to source offset 1) | 0x69 => given (imm = 0) (.load to source offset 2)
    | 0x61 => given (imm = 0) (.load to source offset 4) | 0x79 => given (imm = 0) (.load to source offset 8)
    | 0x54 => given (src = 0 ∧ offset = 0) (.mask to imm)
    | 0xdc => given (src = 0 ∧ offset = 0 ∧ (imm = 16 ∨ imm = 32 ∨ imm = 64)) (.swap to (imm / 8).toNat)
    | 0x05 => given (dst = 0 ∧ src = 0 ∧ imm = 0) (.goto offset)
    | 0x95 => given (slot = 0x95) .exit
    | _ => do
      let operand ← if code &&& 8 = 0 then given (src = 0) (.constant (signExtended imm)) else given (imm = 0) (.register source)
      match code &&& 7 with
      | 5 => return .jump (← Test.ofCode false (code >>> 4)) to operand offset
      | 6 => return .jump (← Test.ofCode true (code >>> 4)) to operand offset
      | 7 =>
        if code >>> 4 = 0xb then given (offset = 0) (.move to operand)
        else
          let operator ← Operator.ofCode (code >>> 4)
          given (offset = 0 ∧ operator.allows operand) (.alu operator to operand)
      | _ => none
  else none
where
  @[macro_inline] given {α} (condition : Bool) (result : α) : Option α := if condition then some result else none

/-- Fails with the number of the first slot that is cut short, or is no instruction of this subset. -/
def decode (bytes : Array UInt8) : Except Nat Program :=
  if bytes.size % 8 = 0 then slots #[] (bytes.size >>> 3) else .error (bytes.size >>> 3)
where
  slots (program : Program) : (left : Nat) → Except Nat Program
    | 0 => .ok program
    | left + 1 =>
      match instructionAt bytes program.size with
      | some instruction => slots (program.push instruction) left
      | none => .error program.size

/-- On every record the bytes run without a fault, and return the policy's verdict, or all ones if it is short. -/
def Enforces (bytes : Array UInt8) (policy : RecordPolicy) : Prop :=
  ∃ program, decode bytes = .ok program ∧
    ∀ record, runOn record program = .ok (if policy.size ≤ record.size then policy.verdict record else 0xffffffff)

end Limen.Ebpf
