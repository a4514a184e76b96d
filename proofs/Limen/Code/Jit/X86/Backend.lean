import Limen.Code.Jit.Body
import Limen.Code.Jit.X86.Assemble

/-!
Steps as x86-64. `a`, `x` and `t` are `eax`, `ecx` and `edx`, the input's length is in `r8`, and `r9`
is spare. Scratch memory lies below the stack pointer, which never moves.
-/
namespace Limen.X86
open Jit

def move (to : Name) : Source → Asm
  | .k value => if value = 0 then .clear to else .set to value
  | .x => .mov to .ecx
  | .t => .mov to .edx

def binary (operation : Binary) : Source → Asm
  | .k value => .immediate operation .eax (.of value)
  | .x => .binary operation .a .ecx
  | .t => .binary operation .a .edx

def shift (left : Bool) : Source → List Asm
  | .k count => [.shift left .a count.toUInt8]
  | .x => [.shiftByCl left]
  | .t => [.mov .r9d .ecx, .mov .ecx .edx, .shiftByCl left, .mov .ecx .r9d]

def alu (source : Source) : Bpf.Operation → List Asm
  | .add => [binary .add source] | .sub => [binary .sub source]
  | .or => [binary .or source] | .and => [binary .and source] | .xor => [binary .xor source]
  | .lsh => shift true source | .rsh => shift false source
  | .mul => match source with | .k value => [.imulImmediate (.of value)] | .x => [.imul .ecx] | .t => [.imul .edx]
  | .div => [move .r9d source, .clear .edx, .divByR9d]
  | .mod => [move .r9d source, .clear .edx, .divByR9d, .mov .eax .edx]

def slotOffset (slot : UInt32) : UInt8 := (4 * slot - 64).toUInt8

def act : Action → List Asm
  | .move to source => [move to.x86 source]
  | .tax => [.mov .ecx .eax]
  | .length to => [.mov to.x86 .esi]
  | .unblind masked key => [.set .edx masked, .immediate .xor .edx (.of key)]
  | .index (.k offset) => [.index (.of offset)]
  | .index source => [move .r9d source, .indexByR9]
  | .alu operation source => alu source operation
  | .neg => [.neg]
  | .load size to (.k offset) => [.load size to (.of offset)]
  | .load size to .t => [.loadIndexed size to]
  | .swapHalf => [.ror]
  | .swapWord => [.bswap]
  | .headerLength => [.immediate .and .ecx (.of 0xf), .shift true .x 2]
  | .fetch to slot => [.fetch to (slotOffset slot)]
  | .store source slot => [.store source (slotOffset slot)]

def setFlags : Test → List Asm
  | .compare .set (.k value) => [.testImmediate value]
  | .compare .set .x => [.test .a .ecx]
  | .compare .set .t => [.test .a .edx]
  | .compare _ source => [binary .cmp source]
  | .xIsZero => [.test .x .ecx]
  | .beyond size (.k offset) => [.immediate .cmp .r8d (.of (offset + .ofNat size.bytes))]
  | .beyond size .t => [.past (.ofNat size.bytes), .cmpR8R9]

/-- The condition, and whether it holds when the test passes. -/
@[inline] def conditionOf : Test → Condition × Bool
  | .compare .eq _ | .xIsZero => (.equal, true)
  | .compare .set _ => (.equal, false)
  | .compare .gt _ => (.belowOrEqual, false)
  | .compare .ge _ => (.below, false)
  | .beyond .. => (.below, true)

def write : Step → List UInt8
  | .act action => assemble (act action)
  | .branch test when distance =>
    assemble (setFlags test) +++ (Asm.jcc (conditionOf test).1 ((conditionOf test).2 != when) (.of (.ofNat distance))).bytes
  | .jump distance => (Asm.jmp (.of (.ofNat distance))).bytes
  | .ret => Asm.ret.bytes

@[inline] instance : Backend UInt8 := ⟨fun _ => write⟩

def compile (job : Job) : Array UInt8 :=
  pushAll #[] (assemble [.mov .r8d .edx, .clear .eax, .clear .ecx] +++ body job job.framed)

end Limen.X86
