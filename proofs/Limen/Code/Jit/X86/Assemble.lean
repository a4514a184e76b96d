import Limen.Code.Lists
import Limen.Spec.Bpf
import Limen.Spec.X86Bytes

/-! An assembler for the forms of x86-64 that the JIT uses. -/
namespace Limen.X86
open Bpf (Size)

inductive Name where
  | eax | ecx | edx | esi | r8d | r9d

def Name.number : Name → Register
  | eax => 0 | ecx => 1 | edx => 2 | esi => 6 | r8d => 8 | r9d => 9

inductive Immediate where
  | short (byte : UInt8)
  | long (word : UInt32)

namespace Immediate

def of (k : UInt32) : Immediate := if widened k.toUInt8 = k then short k.toUInt8 else long k

def bytes : Immediate → List UInt8
  | short byte => [byte]
  | long word => split32 word

def value : Immediate → UInt32
  | short byte => widened byte
  | long k => Reader.join32 k.toUInt8 (k / 0x100).toUInt8 (k / 0x10000).toUInt8 (k / 0x1000000).toUInt8

@[simp] theorem value_long (k) : (long k).value = k := join_split32 k

@[simp] theorem value_of (k) : (of k).value = k := by
  unfold of; split
  · assumption
  · exact value_long k

/-- The `mod` field of an address with this displacement. -/
def mode : Immediate → UInt8
  | short _ => 0x40
  | long _ => 0x80

end Immediate

inductive Binary where
  | add | or | and | sub | xor | cmp

def Binary.code : Binary → UInt8
  | add => 0x00 | or => 0x08 | and => 0x20 | sub => 0x28 | xor => 0x30 | cmp => 0x38

def Binary.meaning (to : Register) (source : Operand) : Binary → Instruction
  | add => .assign .w32 to (.alu .add source) | or => .assign .w32 to (.alu .or source)
  | and => .assign .w32 to (.alu .and source) | sub => .assign .w32 to (.alu .sub source)
  | xor => .assign .w32 to (.alu .xor source) | cmp => .cmp .w32 to source

def Condition.code (negated : Bool) : Condition → UInt8
  | below => 2 + bit | equal => 4 + bit | belowOrEqual => 6 + bit
where bit : UInt8 := if negated then 1 else 0

def _root_.Limen.Bpf.Register.x86 : Bpf.Register → Name
  | .a => .eax
  | .x => .ecx

/-- An operand that is not named is `eax`. -/
inductive Asm where
  | mov (to source : Name)
  | set (to : Name) (value : UInt32)
  | binary (operation : Binary) (to : Bpf.Register) (source : Name)
  | immediate (operation : Binary) (to : Name) (value : Immediate)
  | clear (to : Name)
  | test (left : Bpf.Register) (right : Name)
  | testImmediate (value : UInt32)
  | imul (source : Name)
  | imulImmediate (value : Immediate)
  | shift (left : Bool) (to : Bpf.Register) (count : UInt8)
  | shiftByCl (left : Bool)
  | neg | divByR9d | bswap | ror
  /-- From `[rdi + offset]`, and from `[rdi + rdx]`. -/
  | load (size : Size) (to : Bpf.Register) (offset : Immediate)
  | loadIndexed (size : Size) (to : Bpf.Register)
  /-- At `[rsp + offset]`. -/
  | fetch (to : Bpf.Register) (offset : UInt8)
  | store (source : Bpf.Register) (offset : UInt8)
  /-- `lea edx, [rcx + offset]`, `lea edx, [rcx + r9]`, `lea r9, [rdx + offset]` and `cmp r8, r9`. -/
  | index (offset : Immediate)
  | indexByR9
  | past (offset : UInt8)
  | cmpR8R9
  | jmp (distance : Immediate)
  | jcc (condition : Condition) (negated : Bool) (distance : Immediate)
  | ret

/-- An opcode between two registers, or a register and an opcode's extension. -/
def direct (opcode : List UInt8) (reg rm : Register) : List UInt8 :=
  let rex : UInt8 := reg / 8 * 4 + rm / 8
  (if rex = 0 then [] else [0x40 + rex]) +++ opcode +++ [0xc0 + reg % 8 * 8 + rm % 8]

def loadOpcode : Size → List UInt8
  | .word => [0x8b] | .half => [0x0f, 0xb7] | .byte => [0x0f, 0xb6]

def Asm.bytes : Asm → List UInt8
  | mov to source => direct [0x89] source.number to.number
  | set to value => (if to.number < 8 then [0xb8 + to.number] else [0x41, 0xb0 + to.number]) +++ split32 value
  | binary operation to source => direct [operation.code + 1] source.number to.x86.number
  | immediate operation to (.short value) => direct [0x83] (operation.code / 8) to.number +++ [value]
  | immediate operation .eax (.long value) => (operation.code + 5) :: split32 value
  | immediate operation to (.long value) => direct [0x81] (operation.code / 8) to.number +++ split32 value
  | clear to => direct [0x31] to.number to.number
  | test left right => direct [0x85] right.number left.x86.number
  | testImmediate value => 0xa9 :: split32 value
  | imul source => direct [0x0f, 0xaf] 0 source.number
  | imulImmediate (.short value) => [0x6b, 0xc0, value]
  | imulImmediate (.long value) => 0x69 :: 0xc0 :: split32 value
  | shift left to count => direct [0xc1] (if left then 4 else 5) to.x86.number +++ [count]
  | shiftByCl left => direct [0xd3] (if left then 4 else 5) 0
  | neg => direct [0xf7] 3 0
  | divByR9d => direct [0xf7] 6 9
  | bswap => [0x0f, 0xc8]
  | ror => [0x66, 0xc1, 0xc8, 8]
  | load size to offset => loadOpcode size +++ (offset.mode + to.x86.number * 8 + 7) :: offset.bytes
  | loadIndexed size to => loadOpcode size +++ [to.x86.number * 8 + 4, 0x17]
  | fetch to offset => [0x8b, 0x44 + to.x86.number * 8, 0x24, offset]
  | store source offset => [0x89, 0x44 + source.x86.number * 8, 0x24, offset]
  | index offset => 0x8d :: (offset.mode + 0x11) :: offset.bytes
  | indexByR9 => [0x42, 0x8d, 0x14, 0x09]
  | past offset => [0x4c, 0x8d, 0x4a, offset]
  | cmpR8R9 => [0x4d, 0x39, 0xc8]
  | jmp (.short distance) => [0xeb, distance]
  | jmp (.long distance) => 0xe9 :: split32 distance
  | jcc condition negated (.short distance) => [0x70 + condition.code negated, distance]
  | jcc condition negated (.long distance) => 0x0f :: (0x80 + condition.code negated) :: split32 distance
  | ret => [0xc3]

def Asm.meaning : Asm → Instruction
  | mov to source => .assign .w32 to.number (.mov (.register source.number))
  | set to value => .assign .w32 to.number (.mov (.immediate (Immediate.long value).value))
  | binary operation to source => operation.meaning to.x86.number (.register source.number)
  | immediate operation to value => operation.meaning to.number (.immediate value.value)
  | clear to => .assign .w32 to.number (.alu .xor (.register to.number))
  | test left right => .test .w32 left.x86.number (.register right.number)
  | testImmediate value => .test .w32 0 (.immediate (Immediate.long value).value)
  | imul source => .assign .w32 0 (.alu .imul (.register source.number))
  | imulImmediate value => .assign .w32 0 (.alu .imul (.immediate value.value))
  | shift left to count => .assign .w32 to.x86.number (.alu (if left then .shl else .shr) (.immediate (widened count)))
  | shiftByCl left => .assign .w32 0 (.alu (if left then .shl else .shr) (.register 1))
  | neg => .assign .w32 0 .neg
  | divByR9d => .div 9
  | bswap => .assign .w32 0 .bswap
  | ror => .assign .w64 0 .ror
  | load size to offset => .assign .w32 to.x86.number (.mov (.memory ⟨7, 4, 0, offset.value⟩ size.bytes))
  | loadIndexed size to => .assign .w32 to.x86.number (.mov (.memory ⟨7, 2, 1, 0⟩ size.bytes))
  | fetch to offset => .assign .w32 to.x86.number (.mov (.memory ⟨4, 4, 0, widened offset⟩ 4))
  | store source offset => .store ⟨4, 4, 0, widened offset⟩ source.x86.number
  | index offset => .assign .w32 2 (.lea ⟨1, 4, 0, offset.value⟩)
  | indexByR9 => .assign .w32 2 (.lea ⟨1, 9, 1, 0⟩)
  | past offset => .assign .w64 9 (.lea ⟨2, 4, 0, widened offset⟩)
  | cmpR8R9 => .cmp .w64 8 (.register 9)
  | jmp distance => .jmp distance.value
  | jcc condition negated distance => .jcc condition negated distance.value
  | ret => .ret

theorem Asm.length_bytes (asm : Asm) : asm.bytes.length ≤ 8 := by
  unfold Asm.bytes direct loadOpcode Immediate.bytes split32
  split <;> simp only [append_eq, List.length_append, List.length_cons, List.length_nil] <;> (repeat' split) <;>
    (try simp only [List.length_cons, List.length_nil]) <;> omega

def assemble : List Asm → List UInt8
  | [] => []
  | first :: rest => first.bytes +++ assemble rest

theorem length_assemble (code : List Asm) : (assemble code).length ≤ 8 * code.length := by
  induction code with
  | nil => simp [assemble]
  | cons first => have := first.length_bytes; simp [assemble]; omega

end Limen.X86
