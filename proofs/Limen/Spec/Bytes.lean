import Limen.Spec.Bpf

/-! What bytes mean: an array of `struct sock_filter`, little-endian. -/
namespace Limen.Bpf

structure Fields where
  code : UInt32
  (jt jf : UInt8)
  k : UInt32

/-- As in Linux, fields that an instruction does not use are ignored. -/
def Fields.instruction : Fields → Option Instruction
  | { code, jt, jf, k } =>
    let operand : Operand := if code &&& 8 = 0 then .k k else .x
    match code with
    | 0x20 => some (.load .word k)        | 0x28 => some (.load .half k)        | 0x30 => some (.load .byte k)
    | 0x40 => some (.loadIndexed .word k) | 0x48 => some (.loadIndexed .half k) | 0x50 => some (.loadIndexed .byte k)
    | 0xb1 => some (.loadHeaderLength k)
    | 0x00 => some (.constant .a k)       | 0x01 => some (.constant .x k)
    | 0x80 => some (.length .a)           | 0x81 => some (.length .x)
    | 0x60 => some (.fetch .a k)          | 0x61 => some (.fetch .x k)
    | 0x02 => some (.store .a k)          | 0x03 => some (.store .x k)
    | 0x04 | 0x0c => some (.alu .add operand) | 0x14 | 0x1c => some (.alu .sub operand)
    | 0x24 | 0x2c => some (.alu .mul operand) | 0x34 | 0x3c => some (.alu .div operand)
    | 0x44 | 0x4c => some (.alu .or operand)  | 0x54 | 0x5c => some (.alu .and operand)
    | 0x64 | 0x6c => some (.alu .lsh operand) | 0x74 | 0x7c => some (.alu .rsh operand)
    | 0x94 | 0x9c => some (.alu .mod operand) | 0xa4 | 0xac => some (.alu .xor operand)
    | 0x84 => some .neg | 0x07 => some .tax | 0x87 => some .txa
    | 0x05 => some (.goto k)
    | 0x15 | 0x1d => some (.jump .eq operand jt jf) | 0x25 | 0x2d => some (.jump .gt operand jt jf)
    | 0x35 | 0x3d => some (.jump .ge operand jt jf) | 0x45 | 0x4d => some (.jump .set operand jt jf)
    | 0x06 => some (.ret k) | 0x16 => some .retA
    | _ => none

@[inline] def fieldsAt (bytes : Array UInt8) (pc : Nat) : Fields :=
  { code := pair 0, jt := byte 2, jf := byte 3, k := pair 4 + 0x10000 * pair 6 }
where
  @[inline] byte (index : Nat) : UInt8 := bytes.getD (8 * pc + index) 0
  pair (index : Nat) : UInt32 := (byte index).toUInt32 + 0x100 * (byte (index + 1)).toUInt32

/-- Fails with the number of the first instruction that is cut short or does not exist. -/
def decode (bytes : Array UInt8) (program : Program := #[]) : Except Nat Program :=
  if 8 * program.size = bytes.size then .ok program
  else if 8 * program.size + 8 > bytes.size then .error program.size
  else match (fieldsAt bytes program.size).instruction with
    | some instruction => decode bytes (program.push instruction)
    | none => .error program.size
termination_by bytes.size - 8 * program.size
decreasing_by simp; omega

/-- On every system call, the bytes run without a fault and return the policy's verdict. -/
def Enforces (bytes : Array UInt8) (policy : Policy) : Prop :=
  ∃ program, decode bytes = .ok program ∧ ∀ input, runOn (call input) program = .ok (policy.decide input)

end Limen.Bpf
