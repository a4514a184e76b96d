import Limen.Spec.Reader
import Limen.Spec.X86

/-! What bytes mean to an x86-64 processor. `rex` is the REX prefix, or 0 if there is none. -/
namespace Limen.X86
open Reader (byte word)

def widened (byte : UInt8) : UInt32 := if byte < 0x80 then byte.toUInt32 else byte.toUInt32 + 0xffffff00

def signedByte : Reader UInt32 := return widened (← byte)

/-- Three bits, and a fourth from the prefix. -/
def register (rex bit low : UInt8) : Register := (low &&& 7) + if rex &&& bit = 0 then 0 else 8

/-- The ModR/M byte and what follows it: the `reg` field, and the other operand. -/
def operands (rex : UInt8) (bytes : Nat) : Reader (Register × Operand) := do
  let modrm ← byte
  let (mode, reg) := (modrm >>> 6, register rex 4 (modrm >>> 3))
  if mode = 3 then return (reg, .register (register rex 1 modrm))
  let sib ← if modrm &&& 7 = 4 then byte else pure modrm
  let index := if modrm &&& 7 = 4 then register rex 2 (sib >>> 3) else 4
  -- An address without a base is absolute, or counts from the instruction.
  if mode = 0 ∧ sib &&& 7 = 5 then failure
  let displacement ← if mode = 0 then pure 0 else if mode = 1 then signedByte else word
  let scale : UInt8 := if index = 4 then 0 else (1 : UInt8) <<< (sib >>> 6)
  return (reg, .memory { base := register rex 1 sib, index, scale, displacement } bytes)

/-- The same, where the other operand must be a register. -/
def registers (rex : UInt8) : Reader (Register × Register) := do
  let (reg, .register other) ← operands rex 0 | failure
  return (reg, other)

/-- The eight operations that share their encodings, by their number. -/
def arithmetic (width : Width) (number : UInt8) (to : Register) (source : Operand) : Reader Instruction :=
  match number &&& 7 with
  | 0 => return .assign width to (.alu .add source) | 1 => return .assign width to (.alu .or source)
  | 4 => return .assign width to (.alu .and source) | 5 => return .assign width to (.alu .sub source)
  | 6 => return .assign width to (.alu .xor source) | 7 => return .cmp width to source
  | _ => failure

def conditional (opcode : UInt8) (displacement : UInt32) : Reader Instruction :=
  match opcode >>> 1 &&& 7 with
  | 1 => return .jcc .below (opcode &&& 1 = 1) displacement
  | 2 => return .jcc .equal (opcode &&& 1 = 1) displacement
  | 3 => return .jcc .belowOrEqual (opcode &&& 1 = 1) displacement
  | _ => failure

/-- What follows the byte `0f`. -/
def escaped (rex : UInt8) (width : Width) (bytes : Nat) : Reader Instruction := do
  let opcode ← byte
  if opcode &&& 0xf0 = 0x80 ∧ rex = 0 then conditional opcode (← word)
  else if opcode &&& 0xf8 = 0xc8 then return .assign width (register rex 1 opcode) .bswap
  else if opcode = 0xaf then
    let (to, source) ← operands rex bytes
    return .assign width to (.alu .imul source)
  else if opcode = 0xb6 ∨ opcode = 0xb7 then
    match ← operands rex (if opcode = 0xb6 then 1 else 2) with
    | (to, .register source) =>
      -- Without a prefix, these numbers stand for the second bytes of other registers.
      if opcode = 0xb6 ∧ rex = 0 ∧ source ≥ 4 then failure
      return .assign width to (.movzx source (if opcode = 0xb6 then 0xff else 0xffff))
    | (to, source) => return .assign width to (.mov source)
  else failure

def unprefixed (rex opcode : UInt8) : Reader Instruction := do
  let (width, bytes) : Width × Nat := if rex &&& 8 = 0 then (.w32, 4) else (.w64, 8)
  if opcode &&& 0xc7 = 0x01 then
    let (source, to) ← registers rex
    arithmetic width (opcode >>> 3) to (.register source)
  else if opcode &&& 0xc7 = 0x05 then arithmetic width (opcode >>> 3) 0 (.immediate (← word))
  else if opcode &&& 0xf0 = 0x70 ∧ rex = 0 then conditional opcode (← signedByte)
  else if opcode &&& 0xf8 = 0xb8 then
    let low ← word
    if width = .w32 then return .assign width (register rex 1 opcode) (.mov (.immediate low))
    return .assign width (register rex 1 opcode) (.movabs (low.toUInt64 + 0x100000000 * (← word).toUInt64))
  else match opcode with
  | 0x0f => escaped rex width bytes
  | 0x69 | 0x6b =>
    let (to, source) ← registers rex
    let factor ← if opcode = 0x69 then word else signedByte
    if to = source then return .assign width to (.alu .imul (.immediate factor)) else failure
  | 0x81 | 0x83 =>
    let (number, to) ← registers rex
    arithmetic width number to (.immediate (← if opcode = 0x81 then word else signedByte))
  | 0x85 =>
    let (right, left) ← registers rex
    return .test width left (.register right)
  | 0x89 =>
    match ← operands rex bytes with
    | (source, .register to) => return .assign width to (.mov (.register source))
    | (source, .memory address 4) => return .store address source
    | _ => failure
  | 0x8b =>
    let (to, source) ← operands rex bytes
    return .assign width to (.mov source)
  | 0x8d =>
    let (to, .memory address _) ← operands rex bytes | failure
    return .assign width to (.lea address)
  | 0xa9 => return .test width 0 (.immediate (← word))
  | 0xc1 | 0xd1 | 0xd3 =>
    let (number, to) ← registers rex
    let count : Operand ←
      if opcode = 0xc1 then .immediate <$> signedByte else pure (if opcode = 0xd1 then .immediate 1 else .register 1)
    if number = 4 then return .assign width to (.alu .shl count)
    else if number = 5 then return .assign width to (.alu .shr count) else failure
  | 0xc7 =>
    let (number, to) ← registers rex
    if number = 0 then return .assign width to (.mov (.immediate (← word))) else failure
  | 0xf7 =>
    let (number, to) ← registers rex
    if number = 3 then return .assign width to .neg else if number = 6 ∧ width = .w32 then return .div to else failure
  -- `inc` and `dec`, whose flags are left unknown.
  | 0xff =>
    let (number, to) ← registers rex
    if number < 2 then return .assign width to (.lea ⟨to, 4, 0, if number = 0 then 1 else 0xffffffff⟩) else failure
  | 0xc3 => if rex = 0 then return .ret else failure
  | 0xe9 => if rex = 0 then return .jmp (← word) else failure
  | 0xeb => if rex = 0 then return .jmp (← signedByte) else failure
  | _ => failure

/-- The prefix and the opcode. -/
def opening : Reader (UInt8 × UInt8) := do
  let first ← byte
  if first &&& 0xf0 = 0x40 then return (first, ← byte) else return (0, first)

def instruction : Reader Instruction := do
  let (rex, opcode) ← opening
  if opcode = 0x66 ∧ rex = 0 then
    let (rex, opcode) ← opening
    let (number, to) ← registers rex
    if rex &&& 8 = 0 ∧ opcode = 0xc1 ∧ number = 1 ∧ (← byte) = 8 then return .assign .w64 to .ror else failure
  else unprefixed rex opcode

def step (code : List UInt8) : Place × Cpu → Option (Place × Cpu)
  | (.code offset, cpu) => do
    let (instruction, length) ← instruction.on (code.drop offset)
    instruction.execute (offset + length) cpu
  | _ => none

end Limen.X86
