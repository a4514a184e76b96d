import Limen.Spec.ArmBytes
import Limen.Spec.Bpf
import Limen.Spec.X86Bytes

/-!
Machine code as the C function `uint32_t f(const uint8_t *input, uint32_t wire_length, uint32_t length)`.

The promises hold for every memory that is `Prepared`. One such memory has nothing else that can be
read or written, so the code touches nothing else, and reads no part of its frame before writing it.
-/
namespace Limen

/-- A packet in user space. Only its start may have been kept, and the kernel knows nothing of it. -/
@[reducible, inline] def Bpf.captured (input : Array UInt8) (wire : UInt32) : Bpf.Data where
  length := wire
  read size offset :=
    if offset.toUInt64 + .ofNat size.bytes ≤ .ofNat input.size then .value (Ebpf.bigEndian input offset.toNat size.bytes).toUInt32
    else .absent
  ancillary _ _ _ := .absent

/-- The bytes of `struct seccomp_data`, as its words. -/
@[inline] def Input.ofBytes (input : Array UInt8) : Input := fun word => (Ebpf.littleEndian input (4 * word.toNat) 4).toUInt32

/-- The 64 bytes below the caller's stack pointer. -/
def InFrame (stack : UInt64) (address : Nat) : Prop := stack.toNat ≤ address + 64 ∧ address < stack.toNat

structure Prepared (memory : Memory) (stack pointer : UInt64) (input : Array UInt8) : Prop where
  holds : memory.Holds pointer input
  unwrapped : pointer.toNat + input.size ≤ 2 ^ 64 ∧ 64 ≤ stack.toNat
  frame : ∀ address, InFrame stack address →
    memory.writable address ∧ (address < pointer.toNat ∨ pointer.toNat + input.size ≤ address)

/-- By the System V convention, which leaves the 128 bytes below the stack pointer to the function. -/
def X86.Returns (code input : Array UInt8) (wire value : UInt32) : Prop :=
  ∀ (cpu : Cpu) back, Prepared cpu.memory (cpu.registers 4) (cpu.registers 7) input →
    (cpu.registers 6).toUInt32 = wire → (cpu.registers 2).toUInt32.toNat = input.size →
    cpu.memory.load (cpu.registers 4).toNat 8 = some back →
    Eventually (step code.toList) (fun (place, after) =>
      place = .returned back ∧ (after.registers 0).toUInt32 = value ∧ after.registers 4 = cpu.registers 4 + 8 ∧
      (∀ register ∈ [3, 5, 12, 13, 14, 15], after.registers register = cpu.registers register) ∧
      ∀ address, ¬InFrame (cpu.registers 4) address → after.memory.byte address = cpu.memory.byte address) (.code 0, cpu)

/-- By Arm's procedure call standard. -/
def Arm.Returns (code input : Array UInt8) (wire value : UInt32) : Prop :=
  ∀ cpu : Cpu, Prepared cpu.memory (cpu.registers 31) (cpu.registers 0) input →
    cpu.w 1 = wire → (cpu.w 2).toNat = input.size → (cpu.registers 31).toNat % 16 = 0 →
    Eventually (step code.toList) (fun (place, after) =>
      place = .returned (cpu.registers 30) ∧ after.w 0 = value ∧
      (∀ register ≥ 18, after.registers register = cpu.registers register) ∧
      ∀ address, ¬InFrame (cpu.registers 31) address → after.memory.byte address = cpu.memory.byte address) (.code 0, cpu)

inductive Processor where
  | x86 | arm

def Processor.Returns : Processor → (code input : Array UInt8) → (wire value : UInt32) → Prop
  | x86 => X86.Returns
  | arm => Arm.Returns

end Limen
