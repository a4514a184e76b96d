import Limen.Spec.ArmBytes
import Limen.Spec.X86Bytes

/-!
Tries random bytes on the specification of a processor, in random states. For each that it defines, prints
the bytes and the states before and after, which `processors.c` then holds a real processor to.
-/
open Limen

/-- As in `processors.c`. -/
def window : Nat := 0x10000000
def windowBytes : Nat := 64
def returnAddress : UInt64 := 0x20000000
/-- Where the instruction is taken to be, so that it may jump either way. -/
def origin : Nat := 2 ^ 31

def pick {α} [Inhabited α] (options : List α) : IO α := return options[← IO.rand 0 (options.length - 1)]!

def anyNumber : IO UInt64 := do
  let any := UInt64.ofNat ((← IO.rand 0 0xffffffff) * 2 ^ 32 + (← IO.rand 0 0xffffffff))
  let edge : UInt64 ← pick [0, 1, 31, 32, 0x8000, 0x7fffffff, 0x80000000, 0xffffffff, 0x100000000, 0x8000000000000000, 0 - 1]
  pick [any, any, any >>> 32, any % 70, edge, edge]

/-- Some are equal, so that comparisons come out every way. -/
def numbers (count : Nat) : IO (Array UInt64) := do
  let common ← anyNumber
  Array.ofFnM (n := count) fun _ => do pick [← anyNumber, ← anyNumber, common]

def coin : IO Bool := pick [false, true]

/-- Its first word is an address to return to. -/
def memory : IO Memory := do
  let words := #[returnAddress] ++ (← numbers (windowBytes / 8 - 1))
  let inside (address : Nat) : Bool := window ≤ address ∧ address < window + windowBytes
  let byte (index : Nat) := (words[index / 8]! >>> .ofNat (8 * (index % 8))).toUInt8
  return { byte := fun address => if inside address then byte (address - window) else none, writable := inside }

def somewhere : IO UInt64 := return .ofNat (window + (← IO.rand 0 (windowBytes - 8)))

/-- The flags are the carry and twice the zero, or 4 if they are unknown. -/
def state (registers : List UInt64) (flags : Option (Bool × Bool)) (memory : Memory) : List Nat :=
  registers.map (·.toNat) ++ [flags.elim 4 fun (carry, zero) => carry.toNat + 2 * zero.toNat] ++
    (List.range (windowBytes / 8)).map fun index => (memory.load (window + 8 * index) 8).get!.toNat

def place : Place → List Nat
  | .code offset => [1, (UInt64.ofNat offset - .ofNat origin).toNat]
  | .returned address => [0, address.toNat]

def print (bytes : List UInt8) (rest : List Nat) : IO Unit :=
  IO.println (" ".intercalate ((bytes.length :: bytes.map (·.toNat) ++ rest).map toString))

/-- Tells apart the kinds of instruction, each of which must be tried. -/
abbrev Form := List Nat

namespace Limen.X86

def form : Instruction → Form
  | .assign _ _ (.alu operation _) => [0, 0, operation.ctorIdx]
  | .assign _ _ result => [0, result.ctorIdx]
  | .jcc condition negated _ => [1, condition.ctorIdx, negated.toNat]
  | other => [other.ctorIdx]

def forms := 8 + 7 + 6 + 6

def tryOne (escape : List UInt8) (opcode : UInt8) : IO (Option Form) := do
  let byte : IO UInt8 := return (← anyNumber).toUInt8
  let rex ← pick [[], [0x40 + .ofNat (← IO.rand 0 15)]]
  let modrm := UInt8.ofNat (← IO.rand 0 255) ||| (← pick [0, 0xc0])
  let tail := modrm :: (← pick [8, .ofNat (← IO.rand 0 255), ← byte]) :: (← (List.range 7).mapM fun _ => byte)
  let bytes := (if escape = [0x66] then escape ++ rex else rex ++ escape) ++ opcode :: tail
  let some (instruction, length) := X86.instruction.on bytes | return none
  let values ← numbers 16
  let cpu : Cpu := { registers := (values[·.toNat]!), flags := some ⟨← coin, ← coin⟩, memory := ← memory }
  let aimed (register value) := { cpu.set register value with flags := cpu.flags }
  let target ← somewhere
  let cpu := match instruction with
    | .assign _ _ (.mov (.memory address _)) | .assign _ _ (.alu _ (.memory address _)) | .store address _ =>
      aimed address.base (cpu.registers address.base + target - address.value cpu)
    | .div _ => aimed 2 (cpu.registers 2 <<< 32)
    | .ret => aimed 4 (.ofNat window)
    | _ => cpu
  let some (next, after) := instruction.execute (origin + length) cpu | return none
  let words (cpu : Cpu) :=
    state ((List.range 16).map (cpu.registers ∘ .ofNat)) (cpu.flags.map fun flags => (flags.carry, flags.zero)) cpu.memory
  print (bytes.take length) (words cpu ++ place next ++ words after)
  return form instruction

/-- An opcode that decodes in none of its first tries gets no more. -/
def sweep (tries : Nat) : IO (List Form) := do
  let mut seen := []
  for (escape, opcodes, factor) in [([], List.range 256, 1), ([0x0f], List.range 256, 1), ([0x66], [0xc1], 40)] do
    for opcode in opcodes.filter fun opcode => opcode / 16 ≠ 4 ∨ escape ≠ [] do
      let mut live := false
      for round in [:tries * factor] do
        if round ≥ 40 * factor ∧ !live then break
        if let some form ← tryOne escape (.ofNat opcode) then (seen, live) := (seen.insert form, true)
  return seen

end Limen.X86

namespace Limen.Arm

def form : Instruction → Form
  | .alu operation .. => [0, operation.ctorIdx]
  | .bcond condition negated _ => [1, condition.ctorIdx, negated.toNat]
  | .ldur size .. => [2, size]
  | .ldr size .. => [3, size]
  | other => [other.ctorIdx]

def forms := 8 + 6 + 3 + 3 + 14

def join (opcode rm middle rn rd : Nat) : Nat := (((opcode * 32 + rm) * 64 + middle) * 32 + rn) * 32 + rd

def tryOne (opcode : Nat) : IO (Option Form) := do
  let field (last : Nat) (likely : List Nat) : IO Nat := do pick [← IO.rand 0 last, ← pick likely]
  let word := join opcode (← field 31 [0, 31]) (← field 63 [0, 0, 1, 2, 8, 9, 0x1a]) (← field 31 [30, 31]) (← field 31 [0, 31])
  let some instruction := ofWord word | return none
  let values ← numbers 32
  let cpu : Cpu := { registers := (values[·]!), flags := ⟨← coin, ← coin⟩, memory := ← memory }
  let target ← somewhere
  let cpu := match instruction with
    | .ldur _ _ base offset | .stur _ base offset => cpu.set base (target - .ofNat offset)
    | .ldr _ _ base index => cpu.set base (target - cpu.x index)
    | .ret => cpu.set 30 returnAddress
    | _ => cpu
  let some (next, after) := instruction.execute origin cpu | return none
  -- A branch to itself would never trap.
  if place next = [1, 0] then return none
  let words (cpu : Cpu) := state ((List.range 32).map cpu.registers) (cpu.flags.carry, cpu.flags.zero) cpu.memory
  print ((List.range 4).map fun index => .ofNat (word / 256 ^ index)) (words cpu ++ place next ++ words after)
  return form instruction

/-- Each opcode that decodes is tried until it has so many cases. -/
def sweep (cases : Nat) : IO (List Form) := do
  let mut seen := []
  for opcode in [:2048] do
    if [join opcode 0 0 0 0, join opcode 0 0 0 31, join opcode 0 2 0 0, join opcode 0 0x1a 0 0, join opcode 31 0 30 0].any (ofWord · |>.isSome) then
      let mut found := 0
      while found < cases do
        if let some form ← tryOne opcode then (seen, found) := (seen.insert form, found + 1)
  return seen

end Limen.Arm

def main (arguments : List String) : IO Unit := do
  IO.setRandSeed 7
  let (seen, forms) ← match arguments with
    | ["x86_64", tries] => pure (← X86.sweep tries.toNat!, X86.forms)
    | ["aarch64", tries] => pure (← Arm.sweep (tries.toNat! / 2), Arm.forms)
    | _ => throw (.userError "usage: Processors.lean x86_64|aarch64 TRIES")
  if seen.length ≠ forms then throw (.userError s!"of {forms} forms of instruction, only these were tried: {seen}")
