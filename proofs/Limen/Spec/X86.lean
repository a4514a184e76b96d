import Limen.Spec.EbpfBytes
import Limen.Spec.Machine

/-! The part of x86-64 that Limen's JIT writes, and that Linux's makes of a policy. -/
namespace Limen.X86
open Ebpf (signExtended swapped)

/-- `rax`, `rcx`, `rdx`, `rbx`, `rsp`, `rbp`, `rsi`, `rdi`, and then `r8` to `r15`. -/
abbrev Register := UInt8

inductive Width where
  | w32 | w64
  deriving DecidableEq

/-- An operation of 32 bits reads the low half of a register, and clears the high half of its result. -/
def Width.cut : Width → UInt64 → UInt64
  | w32, value => value.toUInt32.toUInt64
  | w64, value => value

/-- `base + index * scale + displacement`. A `scale` of 0 means that there is no index. -/
structure Address where
  (base index : Register)
  scale : UInt8
  displacement : UInt32
  deriving DecidableEq

inductive Operand where
  | register (register : Register)
  | immediate (value : UInt32)
  | memory (address : Address) (bytes : Nat)
  deriving DecidableEq

inductive Operation where
  | add | or | and | sub | xor | imul | shl | shr
  deriving DecidableEq

/-- Shifts count modulo the width. -/
def Operation.apply : Operation → Width → UInt64 → UInt64 → UInt64
  | add, _, a, b => a + b | or, _, a, b => a ||| b | and, _, a, b => a &&& b
  | sub, _, a, b => a - b | xor, _, a, b => a ^^^ b | imul, _, a, b => a * b
  | shl, .w64, a, b => a <<< b | shl, .w32, a, b => (a.toUInt32 <<< b.toUInt32).toUInt64
  | shr, .w64, a, b => a >>> b | shr, .w32, a, b => (a.toUInt32 >>> b.toUInt32).toUInt64

/-- What an instruction puts in its destination. -/
inductive Result where
  | mov (source : Operand)
  | movabs (value : UInt64)
  /-- `movzx` from the low 8 or 16 bits of a register. -/
  | movzx (source : Register) (mask : UInt64)
  | lea (address : Address)
  | alu (operation : Operation) (source : Operand)
  | neg
  | bswap
  /-- `ror` of a register of 16 bits, by 8. -/
  | ror
  deriving DecidableEq

inductive Condition where
  | below | equal | belowOrEqual
  deriving DecidableEq

inductive Instruction where
  | assign (width : Width) (to : Register) (result : Result)
  /-- Of 32 bits, like `div`. -/
  | store (address : Address) (source : Register)
  | div (divisor : Register)
  | cmp (width : Width) (left : Register) (right : Operand)
  | test (width : Width) (left : Register) (right : Operand)
  | jmp (displacement : UInt32)
  | jcc (condition : Condition) (negated : Bool) (displacement : UInt32)
  | ret

structure Flags where
  (carry zero : Bool)

def Condition.holds (flags : Flags) : Condition → Bool
  | below => flags.carry
  | equal => flags.zero
  | belowOrEqual => flags.carry || flags.zero

structure Cpu where
  registers : Register → UInt64
  /-- Known only after `cmp`, `test` and the simplest arithmetic, until the next instruction that is no jump. -/
  flags : Option Flags
  memory : Memory

def Cpu.set (cpu : Cpu) (to : Register) (value : UInt64) (flags : Option Flags := none) : Cpu :=
  { cpu with registers register := if register = to then value else cpu.registers register, flags }

def Address.value (cpu : Cpu) (address : Address) : UInt64 :=
  cpu.registers address.base + cpu.registers address.index * address.scale.toUInt64 + signExtended address.displacement

def Operand.value (cpu : Cpu) : Operand → Option UInt64
  | register source => cpu.registers source
  | immediate value => signExtended value
  | memory address bytes => cpu.memory.load (address.value cpu).toNat bytes

def Result.value (cpu : Cpu) (width : Width) (old : UInt64) : Result → Option UInt64
  | mov source => source.value cpu
  | movabs value => value
  | movzx source mask => some (cpu.registers source &&& mask)
  | lea address => address.value cpu
  | alu operation source => (source.value cpu).map (operation.apply width old)
  | neg => some (0 - old)
  | bswap => swapped old (if width = .w32 then 4 else 8)
  | ror => some (old - old % 0x10000 + swapped old 2)

def Result.flags (old new : UInt64) : Result → Option Flags
  | alu .add _ => some { carry := new < old, zero := new = 0 }
  | alu .sub _ => some { carry := new > old, zero := new = 0 }
  | alu .and _ | alu .or _ | alu .xor _ => some { carry := false, zero := new = 0 }
  | _ => none

/-- For the instructions that go on to the next. -/
def Instruction.effect (cpu : Cpu) : Instruction → Option Cpu
  | assign width to result => (result.value cpu width (cpu.registers to)).map fun value =>
    cpu.set to (width.cut value) (result.flags (width.cut (cpu.registers to)) (width.cut value))
  | store address source =>
    (cpu.memory.store (address.value cpu).toNat (cpu.registers source).toUInt32).map ({ cpu with memory := ·, flags := none })
  | div divisor =>
    let (dividend, divisor) := ((cpu.registers 0).toUInt32, (cpu.registers divisor).toUInt32)
    if (cpu.registers 2).toUInt32 = 0 ∧ divisor ≠ 0 then
      (cpu.set 0 (dividend / divisor).toUInt64).set 2 (dividend % divisor).toUInt64
    else none
  | cmp width left right => (right.value cpu).map fun right =>
    let (left, right) := (width.cut (cpu.registers left), width.cut right)
    { cpu with flags := some { carry := left < right, zero := left = right } }
  | test width left right => (right.value cpu).map fun right =>
    { cpu with flags := some { carry := false, zero := width.cut (cpu.registers left &&& right) = 0 } }
  | _ => none

/-- The displacement is signed. -/
def target (next : Nat) (displacement : UInt32) : Option Nat :=
  if displacement < 0x80000000 then some (next + displacement.toNat)
  else if (0 - displacement).toNat ≤ next then some (next - (0 - displacement).toNat) else none

/-- `next` is the offset of the instruction that follows. -/
def Instruction.execute (next : Nat) (cpu : Cpu) : Instruction → Option (Place × Cpu)
  | jmp displacement => return (.code (← target next displacement), cpu)
  | jcc condition negated displacement => do
    let flags ← cpu.flags
    return (.code (← if condition.holds flags != negated then target next displacement else next), cpu)
  | ret => return (.returned (← cpu.memory.load (cpu.registers 4).toNat 8), cpu.set 4 (cpu.registers 4 + 8))
  | other => return (.code next, ← other.effect cpu)

end Limen.X86
