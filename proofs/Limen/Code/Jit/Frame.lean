import Limen.Code.Jit.Steps
import Limen.Code.Jit.Swaps

/-! The input and the scratch slots in memory, for both processors. -/
namespace Limen

theorem Memory.load_congr {a b : Memory} {address bytes} (h : ∀ place, address ≤ place → place < address + bytes → a.byte place = b.byte place) :
    a.load address bytes = b.load address bytes := by
  induction bytes generalizing address with
  | zero => rfl
  | succ bytes ih => rw [load, load, h address (by omega) (by omega), ih fun place _ _ => h place (by omega) (by omega)]

theorem Memory.Holds.load {memory : Memory} {pointer input} (h : memory.Holds pointer input) {offset bytes} (inside : offset + bytes ≤ input.size) :
    memory.load (pointer.toNat + offset) bytes = some (Ebpf.littleEndian input offset bytes) := by
  induction bytes generalizing offset with
  | zero => rfl
  | succ bytes ih =>
    have : offset < input.size := by omega
    rw [Memory.load, h offset this, Nat.add_assoc, ih (by omega)]
    simp [Ebpf.littleEndian, this]

theorem Memory.load_store {memory after : Memory} {address value} (h : memory.store address value = some after) :
    after.load address 4 = some value.toUInt64 := by
  obtain ⟨_, rfl⟩ : _ ∧ _ = after := by simpa only [store, Option.ite_none_right_eq_some, Option.some.injEq] using h
  have := value.toNat_lt
  simp [load, Nat.add_assoc, ← UInt64.toNat_inj]
  omega

/-- `toUInt64`, which `simp` would otherwise push into its argument. -/
def wide (value : UInt32) : UInt64 := value.toUInt64

namespace Wide
@[scoped simp ↓] theorem toUInt64_eq (value : UInt32) : value.toUInt64 = wide value := rfl
@[scoped simp] theorem toUInt32_wide (value) : (wide value).toUInt32 = value := value.toUInt32_toUInt64
@[scoped simp] theorem toNat_wide (value) : (wide value).toNat = value.toNat := value.toNat_toUInt64
@[scoped simp] theorem wide_inj {a b} : wide a = wide b ↔ a = b := UInt32.toUInt64_inj
@[scoped simp] theorem wide_eq_zero {a} : wide a = 0 ↔ a = 0 := @wide_inj a 0
@[scoped simp] theorem wide_lt {a b} : wide a < wide b ↔ a < b := UInt32.toUInt64_lt
@[scoped simp] theorem wide_le {a b} : wide a ≤ wide b ↔ a ≤ b := UInt32.toUInt64_le
end Wide

open Ebpf (signExtended)

@[simp] theorem toUInt32_signExtended (k) : (signExtended k).toUInt32 = k := by
  unfold signExtended; split <;> simp [show (0xffffffff00000000 : UInt32) = 0 from rfl]

theorem signExtended_small {k : UInt32} (h : k.toNat < 2 ^ 31) : signExtended k = wide k := if_pos h

theorem X86.execute_of_effect {instruction : X86.Instruction} {cpu after} (h : instruction.effect cpu = some after) (next) :
    instruction.execute next cpu = some (.code next, after) := by
  cases instruction <;> first | contradiction | simp only [X86.Instruction.execute, h]; rfl

namespace Jit

theorem shiftLeft_two (value : UInt32) : value <<< 2 = 4 * value := by simp [← UInt32.toNat_inj, Nat.shiftLeft_eq, Nat.mul_comm]

/-- `memory` is what the caller's has become, with the scratch slots in the frame. -/
structure Keeps (original : Memory) (stack : UInt64) (scratch : Array (Option UInt32)) (memory : Memory) : Prop where
  size : scratch.size = 16
  writable : memory.writable = original.writable
  outside : ∀ address, ¬InFrame stack address → memory.byte address = original.byte address
  slots : ∀ slot value, scratch[slot]? = some (some value) → memory.load (stack.toNat - 64 + 4 * slot) 4 = some (wide value)

variable {original memory : Memory} {stack pointer : UInt64} {input : Array UInt8} {scratch : Array (Option UInt32)}

theorem Keeps.initial : Keeps original stack Bpf.State.initial.scratch original :=
  ⟨by simp [Bpf.State.initial], rfl, fun _ _ => rfl, by simp [Bpf.State.initial, Array.getElem?_replicate]⟩

theorem Keeps.load (h : Keeps original stack scratch memory) (prepared : Prepared original stack pointer input) {offset : UInt32} {size : Bpf.Size}
    (inside : offset.toNat + size.bytes ≤ input.size) :
    memory.load (pointer + wide offset).toNat size.bytes = some (Ebpf.littleEndian input offset.toNat size.bytes) := by
  have := prepared.unwrapped
  have : 0 < size.bytes := by cases size <;> decide
  rw [show (pointer + wide offset).toNat = pointer.toNat + offset.toNat by simp [wide]; omega, ← prepared.holds.load inside]
  exact Memory.load_congr fun place _ _ => h.outside _ fun framed => by have := (prepared.frame _ framed).2; omega

theorem Keeps.store (h : Keeps original stack scratch memory) (prepared : Prepared original stack pointer input) {slot} (inside : slot < scratch.size) (value) :
    ∃ after, memory.store (stack.toNat - 64 + 4 * slot) value = some after ∧ Keeps original stack (scratch.set slot (some value)) after := by
  have := prepared.unwrapped
  have := h.size
  have allowed : (List.range 4).all fun index => memory.writable (stack.toNat - 64 + 4 * slot + index) := by
    simp only [List.all_eq_true, List.mem_range, h.writable]
    exact fun index _ => (prepared.frame _ ⟨by omega, by omega⟩).1
  refine ⟨_, if_pos allowed, by simpa, h.writable, fun address outside => ?_, fun other found holds => ?_⟩
  · exact (if_neg (by unfold InFrame at outside; omega)).trans (h.outside _ outside)
  · by_cases same : slot = other
    · obtain rfl : value = found := by grind
      exact same ▸ Memory.load_store (if_pos allowed)
    · exact (Memory.load_congr fun place _ _ => if_neg (by omega)).trans (h.slots other found (by grind))

end Jit
end Limen
