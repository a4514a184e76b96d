import Limen.Spec.Machine

/-! The part of little-endian AArch64 that Limen's JIT writes. Arithmetic has 32 bits, unless it is said to have 64. -/
namespace Limen.Arm
open Ebpf (swapped)

inductive Operation where
  | add | sub | and | orr | eor | udiv | lslv | lsrv

/-- Shifts count modulo 32, and `a / 0` is 0. -/
def Operation.apply : Operation → UInt32 → UInt32 → UInt32
  | add, a, b => a + b | sub, a, b => a - b | and, a, b => a &&& b | orr, a, b => a ||| b | eor, a, b => a ^^^ b
  | udiv, a, b => a / b | lslv, a, b => a <<< b | lsrv, a, b => a >>> b

inductive Condition where
  | eq | hs | hi

/-- Register 31 is the stack pointer as a base and in `add64` and `sub64`, and is zero elsewhere. -/
inductive Instruction where
  | movz (to value : Nat) (high : Bool)
  /-- Replaces the upper 16 bits. -/
  | movk (to value : Nat)
  | alu (operation : Operation) (to left right : Nat)
  /-- `to = base ± left * right`. -/
  | madd (subtracts : Bool) (to left right base : Nat)
  | add64 (to source value : Nat)
  | sub64 (to source value : Nat)
  | rev (to source : Nat)
  | rev16 (to source : Nat)
  | cmp (left right : Nat)
  | cmp64 (left right : Nat)
  | cmpImmediate (left value : Nat)
  | tst (left right : Nat)
  /-- Of `2 ^ size` bytes, like `ldr`. -/
  | ldur (size to base offset : Nat)
  | ldr (size to base index : Nat)
  | stur (source base offset : Nat)
  /-- Forward, by so many instructions. -/
  | b (distance : Nat)
  | bcond (condition : Condition) (negated : Bool) (distance : Nat)
  | ret

structure Flags where
  (carry zero : Bool)

def Condition.holds (flags : Flags) : Condition → Bool
  | eq => flags.zero
  | hs => flags.carry
  | hi => flags.carry && !flags.zero

structure Cpu where
  /-- The last is the stack pointer. -/
  registers : Nat → UInt64
  flags : Flags
  memory : Memory

namespace Cpu

def x (cpu : Cpu) (register : Nat) : UInt64 := if register = 31 then 0 else cpu.registers register

def w (cpu : Cpu) (register : Nat) : UInt32 := (cpu.x register).toUInt32

def set (cpu : Cpu) (to : Nat) (value : UInt64) : Cpu :=
  { cpu with registers register := if register = to then value else cpu.registers register }

def setW (cpu : Cpu) (to : Nat) (value : UInt32) : Cpu := if to = 31 then cpu else cpu.set to value.toUInt64

def compare (cpu : Cpu) (left right : UInt64) : Cpu := { cpu with flags := { carry := left ≥ right, zero := left = right } }

/-- The stack pointer must be aligned when it is used. -/
def address (cpu : Cpu) (base : Nat) (offset : UInt64) : Option Nat :=
  if base = 31 ∧ (cpu.registers 31).toNat % 16 ≠ 0 then none else some (cpu.registers base + offset).toNat

def load (cpu : Cpu) (size to base : Nat) (offset : UInt64) : Option Cpu :=
  return cpu.setW to (← cpu.memory.load (← cpu.address base offset) (2 ^ size)).toUInt32

end Cpu

/-- For the instructions that go on to the next. -/
def Instruction.effect (cpu : Cpu) : Instruction → Option Cpu
  | movz to value high => cpu.setW to (.ofNat (if high then value * 0x10000 else value))
  | movk to value => cpu.setW to (.ofNat (value * 0x10000) + cpu.w to % 0x10000)
  | alu operation to left right => cpu.setW to (operation.apply (cpu.w left) (cpu.w right))
  | madd false to left right base => cpu.setW to (cpu.w base + cpu.w left * cpu.w right)
  | madd true to left right base => cpu.setW to (cpu.w base - cpu.w left * cpu.w right)
  | add64 to source value => cpu.set to (cpu.registers source + .ofNat value)
  | sub64 to source value => cpu.set to (cpu.registers source - .ofNat value)
  | rev to source => cpu.setW to (swapped (cpu.x source) 4).toUInt32
  | rev16 to source => cpu.setW to (swapped (cpu.x source) 2 + 0x10000 * swapped (cpu.x source / 0x10000) 2).toUInt32
  | cmp left right => cpu.compare (cpu.w left).toUInt64 (cpu.w right).toUInt64
  | cmp64 left right => cpu.compare (cpu.x left) (cpu.x right)
  | cmpImmediate left value => cpu.compare (cpu.registers left).toUInt32.toUInt64 (.ofNat value)
  | tst left right => some { cpu with flags := { carry := false, zero := cpu.w left &&& cpu.w right = 0 } }
  | ldur size to base offset => cpu.load size to base (.ofNat offset)
  | ldr size to base index => cpu.load size to base (cpu.x index)
  | stur source base offset =>
    return { cpu with memory := ← cpu.memory.store (← cpu.address base (.ofNat offset)) (cpu.w source) }
  | _ => none

def Instruction.execute (offset : Nat) (cpu : Cpu) : Instruction → Option (Place × Cpu)
  | b distance => some (.code (offset + 4 * distance), cpu)
  | bcond condition negated distance =>
    some (.code (offset + 4 * if condition.holds cpu.flags != negated then distance else 1), cpu)
  | ret => some (.returned (cpu.registers 30), cpu)
  | other => return (.code (offset + 4), ← other.effect cpu)

end Limen.Arm
