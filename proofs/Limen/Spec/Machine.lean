import Limen.Spec.Ebpf

/-! What the two processors have in common. Wherever a definition gives `none`, nothing is promised. -/
namespace Limen

structure Memory where
  /-- `none` where reading is a fault. -/
  byte : Nat → Option UInt8
  writable : Nat → Bool

/-- Little-endian. -/
def Memory.load (memory : Memory) (address : Nat) : (bytes : Nat) → Option UInt64
  | 0 => some 0
  | bytes + 1 => return (← memory.byte address).toUInt64 + 256 * (← memory.load (address + 1) bytes)

def Memory.store (memory : Memory) (address : Nat) (value : UInt32) : Option Memory :=
  if (List.range 4).all fun index => memory.writable (address + index) then
    some { memory with
      byte place :=
        if address ≤ place ∧ place < address + 4 then some (.ofNat (value.toNat / 256 ^ (place - address)))
        else memory.byte place }
  else none

def Memory.Holds (memory : Memory) (address : UInt64) (bytes : Array UInt8) : Prop :=
  ∀ index < bytes.size, memory.byte (address.toNat + index) = bytes[index]?

/-- Code runs the same wherever it is put. -/
inductive Place where
  | code (offset : Nat)
  | returned (address : UInt64)

/-- The goal is reached in finitely many steps, none of which is a fault. -/
inductive Eventually {State} (step : State → Option State) (goal : State → Prop) : State → Prop where
  | now {state} : goal state → Eventually step goal state
  | later {state next} : step state = some next → Eventually step goal next → Eventually step goal state

end Limen
