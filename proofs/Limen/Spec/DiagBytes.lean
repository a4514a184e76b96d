import Limen.Spec.Diag
import Limen.Spec.Reader

/-! INET-DIAG bytecode as a little-endian Linux reads it, audits it and runs it. -/
namespace Limen.Diag
open Reader

def port (side : Side) (bound : Bound) : Reader Condition := do
  let _ ← half
  return .port side bound (← half)

/-- `struct inet_diag_hostcond`. -/
def host (side : Side) : Reader Condition := do
  let (family, bits, _, port) := (← byte, ← byte, ← half, ← word)
  if family = 0 ∧ bits = 0 then return .host side port .any
  else if family = 2 then return .host side port (.v4 bits (← bigEndianWord))
  else if family = 10 then return .host side port (.v6 bits ⟨← bigEndianWord, ← bigEndianWord, ← bigEndianWord, ← bigEndianWord⟩)
  else failure

def condition : (code : UInt8) → Reader Condition
  | 0 => pure .always | 1 => pure .never | 6 => pure .autobound
  | 2 => port .source .atLeast | 3 => port .source .atMost | 11 => port .source .exactly
  | 4 => port .destination .atLeast | 5 => port .destination .atMost | 12 => port .destination .exactly
  | 7 => host .source | 8 => host .destination
  | 9 => return .device (← word)
  | 10 => return .mark (← word) (← word)
  | 13 => return .cgroup (← word) (← word)
  | _ => failure

def instruction : Reader Instruction := do
  let (code, yes, no) := (← byte, ← byte, ← half)
  return { condition := ← condition code, yes, no }

def instructionAt (code : List UInt8) (offset : Nat) : Option Instruction := (instruction.on (code.drop offset)).map (·.1)

/-- Reaching the end selects the socket, and passing it does not. `none` is a fault, or a loop. -/
def run (code : List UInt8) (socket : Socket) (offset : Nat := 0) : Option Bool :=
  if offset ≥ code.length then some (offset = code.length) else
  match instructionAt code offset with
  | none => none
  | some i =>
    let distance := if i.condition.holds socket then i.yes.toNat else i.no.toNat
    if distance = 0 then none else run code socket (offset + distance)
termination_by code.length - offset
decreasing_by grind

/-- The bytes that an instruction takes. -/
def Condition.size : Condition → Nat
  | .always | .never | .autobound => 4
  | .port .. | .device _ => 8
  | .host _ _ .any | .mark .. | .cgroup .. => 12
  | .host _ _ (.v4 ..) => 16
  | .host _ _ (.v6 ..) => 28

def Condition.prefixFits : Condition → Bool
  | .host _ _ (.v4 bits _) => bits ≤ 32
  | .host _ _ (.v6 bits _) => bits ≤ 128
  | _ => true

/-- The audit follows only the `yes` of each instruction. -/
inductive Starts (code : List UInt8) : Nat → Prop where
  | first : Starts code 0
  | next {offset i} : Starts code offset → instructionAt code offset = some i → Starts code (offset + i.yes.toNat)

/-- What `inet_diag_bc_audit` demands of a process that may see marks. -/
def Audited (code : List UInt8) : Prop :=
  4 ≤ code.length ∧ ∀ offset, Starts code offset → offset ≠ code.length → ∃ i, instructionAt code offset = some i ∧
    let leaps (distance : Nat) := i.condition.size ≤ distance ∧ distance % 4 = 0 ∧ offset + distance ≤ code.length + 4
    i.condition.prefixFits ∧ leaps i.yes.toNat ∧
      (i.condition ≠ .always → leaps i.no.toNat ∧ (offset + i.no.toNat < code.length → Starts code (offset + i.no.toNat)))

end Limen.Diag
