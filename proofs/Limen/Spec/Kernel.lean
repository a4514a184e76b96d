import Limen.Spec.X86Bytes

/-!
The x86-64 that Linux makes of an XDP program. Its prologue and epilogue are recognised by their bytes,
and are assumed to do their jobs. So is the thunk that an epilogue may jump to in place of returning.
-/
namespace Limen.Kernel
open X86

/-- Reads these bytes if they come next. -/
def present (bytes : List UInt8) : Reader Bool := fun cursor => go bytes cursor cursor
where
  go : List UInt8 → (now before : Cursor) → Option (Bool × Cursor)
    | [], now, _ => some (true, now)
    | wanted :: others, ⟨found :: rest, taken⟩, before => if wanted = found then go others ⟨rest, taken + 1⟩ before else some (false, before)
    | _, _, before => some (false, before)

def required (bytes : List UInt8) : Reader Unit := do if !(← present bytes) then failure

/-- Which registers the prologue pushes. -/
structure Frame where
  (rbx r13 r14 r15 : Bool)

/-- `endbr64` and `nop`s, `push rbp`, `mov rbp, rsp`, and more pushes. -/
def prologue : Reader Frame := do
  let _ ← present [0xf3, 0x0f, 0x1e, 0xfa]
  required [0x0f, 0x1f, 0x44, 0x00, 0x00]
  let _ ← present [0x66, 0x90]
  let _ ← present [0x0f, 0x1f, 0x00]
  required [0x55, 0x48, 0x89, 0xe5]
  let _ ← present [0xf3, 0x0f, 0x1e, 0xfa]
  return { rbx := ← present [0x53], r13 := ← present [0x41, 0x55], r14 := ← present [0x41, 0x56], r15 := ← present [0x41, 0x57] }

/-- The pops, `leave`, and `ret` or a jump. -/
def Frame.epilogue (frame : Frame) : Reader Unit := do
  if frame.r15 then required [0x41, 0x5f]
  if frame.r14 then required [0x41, 0x5e]
  if frame.r13 then required [0x41, 0x5d]
  if frame.rbx then required [0x5b]
  required [0xc9]
  if !(← present [0xc3]) then
    required [0xe9]
    let _ ← Reader.word

/-- The registers that belong to the caller, and that the epilogue does not restore. -/
def Frame.mustKeep (frame : Frame) (register : Register) : Bool :=
  register = 4 || register = 5 || register = 12 || register = 3 && !frame.rbx ||
    register = 13 && !frame.r13 || register = 14 && !frame.r14 || register = 15 && !frame.r15

/-- `rdi` points to a `struct xdp_buff`, whose first two fields say where the record starts and ends. -/
structure Called (cpu : Cpu) (data : UInt64) (record : Ebpf.Record) : Prop where
  start : cpu.memory.load (cpu.registers 7).toNat 8 = some data
  stop : cpu.memory.load (cpu.registers 7 + 8).toNat 8 = some (data + .ofNat record.size)
  holds : cpu.memory.Holds data record
  unwrapped : data.toNat + record.size + 0x10000 < 2 ^ 64

/-- From the end of its prologue, the code reaches an epilogue with the policy's verdict, having written no memory. -/
def Enforces (code : Array UInt8) (policy : Ebpf.RecordPolicy) : Prop :=
  ∃ frame start, prologue.on code.toList = some (frame, start) ∧ ∀ cpu data record, Called cpu data record →
    Eventually (step code.toList) (fun (place, after) =>
      (∃ offset, place = .code offset ∧ (frame.epilogue.on (code.toList.drop offset)).isSome) ∧
      (after.registers 0).toUInt32 = (if policy.size ≤ record.size then policy.verdict record else 0xffffffff) ∧
      after.memory = cpu.memory ∧ ∀ register, frame.mustKeep register → after.registers register = cpu.registers register)
      (.code start, cpu)

end Limen.Kernel
