import Limen.Spec.Policy

/-! Classic BPF, as Linux runs it. -/
namespace Limen.Bpf

inductive Size where
  | word | half | byte
  deriving DecidableEq

inductive Register where
  | a | x

inductive Operand where
  | k (value : UInt32) | x

inductive Operation where
  | add | sub | mul | div | or | and | lsh | rsh | mod | xor
  deriving DecidableEq

inductive Comparison where
  | eq | gt | ge | set

inductive Instruction where
  | load (size : Size) (offset : UInt32)
  | loadIndexed (size : Size) (offset : UInt32)
  | loadHeaderLength (offset : UInt32)
  | constant (to : Register) (value : UInt32)
  | length (to : Register)
  | fetch (to : Register) (slot : UInt32)
  | store (source : Register) (slot : UInt32)
  | alu (operation : Operation) (operand : Operand)
  | neg | tax | txa
  | goto (skip : UInt32)
  | jump (comparison : Comparison) (operand : Operand) (ifTrue ifFalse : UInt8)
  | ret (value : UInt32)
  | retA

abbrev Program := Array Instruction

/-- What must never happen in the kernel. -/
inductive Fault where
  | pastTheEnd | illegalLoad | noSuchSlot | uninitialised | divisionByZero | wideShift

inductive Read where
  | value (value : UInt32)
  /-- Outside the packet, which ends the program with 0. -/
  | absent
  | illegal

/-- What a program runs on. -/
class Data where
  length : UInt32
  read : Size → (offset : UInt32) → Read
  /-- `load` at one of the last 4,096 offsets. -/
  ancillary : (offset a x : UInt32) → Read

structure State where
  (a x : UInt32)
  scratch : Array (Option UInt32)

@[inline] def State.initial : State := { a := 0, x := 0, scratch := .replicate 16 none }

def State.get (state : State) : Register → UInt32
  | .a => state.a
  | .x => state.x

def State.set (state : State) : Register → UInt32 → State
  | .a, a => { state with a }
  | .x, x => { state with x }

def State.operand (state : State) : Operand → UInt32
  | .k value => value
  | .x => state.x

/-- Arithmetic wraps, and shifts count modulo 32. -/
def Operation.apply : Operation → UInt32 → UInt32 → UInt32
  | add, a, b => a + b | sub, a, b => a - b | mul, a, b => a * b | div, a, b => a / b | mod, a, b => a % b
  | or, a, b => a ||| b | and, a, b => a &&& b | xor, a, b => a ^^^ b | lsh, a, b => a <<< b | rsh, a, b => a >>> b

def Operation.divides (operation : Operation) : Bool := operation matches div | mod

def Operation.shifts (operation : Operation) : Bool := operation matches lsh | rsh

def Comparison.holds : Comparison → UInt32 → UInt32 → Bool
  | eq, a, b => a == b | gt, a, b => a > b | ge, a, b => a ≥ b | set, a, b => a &&& b != 0

inductive Step where
  | next (skip : Nat) (state : State)
  | done (value : UInt32)
  | fault (fault : Fault)

@[inline] def Read.into (next : UInt32 → State) : Read → Step
  | value loaded => .next 0 (next loaded)
  | absent => .done 0
  | illegal => .fault .illegalLoad

@[specialize] def step [data : Data] (s : State) : Instruction → Step
  | .load size k => (if k < 0xfffff000 then data.read size k else data.ancillary k s.a s.x).into (s.set .a)
  | .loadIndexed size k => (data.read size (s.x + k)).into (s.set .a)
  | .loadHeaderLength k => (data.read .byte k).into fun byte => s.set .x (4 * (byte &&& 0xf))
  | .constant to k => .next 0 (s.set to k)
  | .length to => .next 0 (s.set to data.length)
  | .fetch to slot =>
    match s.scratch[slot.toNat]? with
    | some (some value) => .next 0 (s.set to value)
    | some none => .fault .uninitialised
    | none => .fault .noSuchSlot
  | .store source slot =>
    if _ : slot.toNat < s.scratch.size then .next 0 { s with scratch := s.scratch.set slot.toNat (s.get source) }
    else .fault .noSuchSlot
  | .alu operation (.k k) =>
    if operation.divides && k == 0 then .fault .divisionByZero
    else if operation.shifts && k ≥ 32 then .fault .wideShift
    else .next 0 (s.set .a (operation.apply s.a k))
  -- Linux tests X before it divides.
  | .alu operation .x => if operation.divides && s.x == 0 then .done 0 else .next 0 (s.set .a (operation.apply s.a s.x))
  | .neg => .next 0 (s.set .a (0 - s.a))
  | .tax => .next 0 (s.set .x s.a)
  | .txa => .next 0 (s.set .a s.x)
  | .goto skip => .next skip.toNat s
  | .jump comparison operand yes no => .next (if comparison.holds s.a (s.operand operand) then yes else no).toNat s
  | .ret k => .done k
  | .retA => .done s.a

/-- Jumps only go forward, so no instruction runs twice. -/
@[specialize] def run [data : Data] (program : Program) (pc : Nat) (state : State) : Except Fault UInt32 :=
  if _ : pc < program.size then
    match step state program[pc] with
    | .next skip state => run program (pc + 1 + skip) state
    | .done value => .ok value
    | .fault fault => .error fault
  else .error .pastTheEnd
termination_by program.size - pc

/-- `struct seccomp_data`: sixteen words, read whole. -/
@[reducible, inline] def call (input : Input) : Data where
  length := 64
  read size offset := if size = .word ∧ offset < 64 ∧ offset % 4 = 0 then .value (input (offset / 4)) else .illegal
  ancillary _ _ _ := .illegal

structure Packet where
  bytes : List UInt8
  /-- Negative offsets count from the link and network headers, wherever those are. -/
  relative : Size → (offset : UInt32) → Option UInt32
  /-- What the kernel knows of the packet, such as its mark or its interface. -/
  ancillary : (offset a x : UInt32) → UInt32

def Size.bytes : Size → Nat
  | word => 4 | half => 2 | byte => 1

/-- A packet is read in network order. -/
@[reducible] def packet (packet : Packet) : Data where
  length := .ofNat packet.bytes.length
  read size offset :=
    if offset ≥ 0x80000000 then (packet.relative size offset).elim .absent .value
    else if offset.toNat + size.bytes > packet.bytes.length then .absent
    else .value (((packet.bytes.drop offset.toNat).take size.bytes).foldl (256 * · + ·.toUInt32) 0)
  ancillary offset a x :=
    if offset < 0xfffff040 ∧ offset % 4 = 0 then .value (packet.ancillary offset a x) else .illegal

@[inline] def runOn (data : Data) (program : Program) : Except Fault UInt32 := run (data := data) program 0 .initial

end Limen.Bpf
