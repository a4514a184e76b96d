import Limen.Code.Bpf.Safety
import Limen.Spec.Function

/-!
Steps that are small enough for either processor, and what a back end must do with them.
They work on the state of classic BPF and on one more register, `t`.
-/
namespace Limen.Jit
open Bpf (Size Register Operation Comparison)

inductive Source where
  | k (value : UInt32) | x | t

/-- Where in the input a load reads. -/
inductive Offset where
  | k (value : UInt32) | t

inductive Action where
  | move (to : Register) (source : Source)
  | tax
  | length (to : Register)
  /-- `t = masked ^ key`. -/
  | unblind (masked key : UInt32)
  /-- `t = x + source`. -/
  | index (source : Source)
  | alu (operation : Operation) (source : Source)
  | neg
  /-- Little-endian, and unchecked. -/
  | load (size : Size) (to : Register) (offset : Offset)
  | swapHalf | swapWord
  /-- `x = 4 * (x & 0xf)`. -/
  | headerLength
  | fetch (to : Register) (slot : UInt32)
  | store (source : Register) (slot : UInt32)

inductive Test where
  | compare (comparison : Comparison) (source : Source)
  | xIsZero
  /-- The load would read past the input. -/
  | beyond (size : Size) (offset : Offset)

/-- A jump names either a label, or how much code it passes over. -/
inductive Step where
  | act (action : Action)
  | branch (test : Test) (when : Bool) (to : Nat)
  | jump (to : Nat)
  | ret

structure State where
  bpf : Bpf.State
  t : Option UInt32

/-- What stays the same through a run. -/
structure Setting where
  input : Array UInt8
  wire : UInt32
  /-- Whether the code may use scratch memory. -/
  framed : Bool

def Source.value (s : State) : Source → Option UInt32
  | k value => value
  | x => s.bpf.x
  | t => s.t

/-- A constant offset is small enough to be a signed displacement. -/
def Offset.value (s : State) : Offset → Option UInt32
  | k value => if value < 0x10000 then value else none
  | t => s.t

/-- Most actions leave `t` unknown. -/
def Action.run (setting : Setting) (s : State) : Action → Option State
  | move to source => (source.value s).map fun value => ⟨s.bpf.set to value, none⟩
  | tax => some ⟨s.bpf.set .x s.bpf.a, none⟩
  | length to => some ⟨s.bpf.set to setting.wire, none⟩
  | unblind masked key => some ⟨s.bpf, some (masked ^^^ key)⟩
  | index source => (source.value s).map fun value => ⟨s.bpf, some (s.bpf.x + value)⟩
  | alu operation source => (source.value s).bind fun value =>
    if operation.divides ∧ value = 0 then none else some ⟨s.bpf.set .a (operation.apply s.bpf.a value), none⟩
  | neg => some ⟨s.bpf.set .a (0 - s.bpf.a), none⟩
  | load size to offset => (offset.value s).bind fun offset =>
    if offset.toNat + size.bytes ≤ setting.input.size then
      some ⟨s.bpf.set to (Ebpf.littleEndian setting.input offset.toNat size.bytes).toUInt32, none⟩
    else none
  | swapHalf => if s.bpf.a < 0x10000 then some ⟨s.bpf.set .a (Ebpf.swapped s.bpf.a.toUInt64 2).toUInt32, none⟩ else none
  | swapWord => some ⟨s.bpf.set .a (Ebpf.swapped s.bpf.a.toUInt64 4).toUInt32, none⟩
  | headerLength => some ⟨s.bpf.set .x (4 * (s.bpf.x &&& 0xf)), none⟩
  | fetch to slot =>
    if setting.framed then (s.bpf.scratch[slot.toNat]?.join).map fun value => ⟨s.bpf.set to value, none⟩ else none
  | store source slot =>
    if _ : setting.framed ∧ slot.toNat < s.bpf.scratch.size then
      some ⟨{ s.bpf with scratch := s.bpf.scratch.set slot.toNat (s.bpf.get source) }, none⟩
    else none

def Test.run (setting : Setting) (s : State) : Test → Option Bool
  | compare comparison source => (source.value s).map (comparison.holds s.bpf.a)
  | xIsZero => some (s.bpf.x = 0)
  | beyond size offset => (offset.value s).map fun offset => setting.input.size < offset.toNat + size.bytes

/-- Writes code in `Piece`s: bytes, or whole instructions. Its jumps say how many pieces they pass over. -/
class Backend (Piece : Type) where
  write : (framed : Bool) → Step → List Piece

/--
The rules that a back end's code obeys. `good code s` says that the machine, about to run `code` in a
state that stands for `s`, goes on to return `value` as it should. No step takes more than `most` pieces.
-/
structure Obeys {Piece} [Backend Piece] (setting : Setting) (value : UInt32) (most : Nat)
    (good : List Piece → State → Prop) : Prop where
  short : ∀ step, (Backend.write (Piece := Piece) setting.framed step).length ≤ most
  act {action s next rest} : action.run setting s = some next → good rest next →
    good (Backend.write setting.framed (.act action) ++ rest) s
  branch {test when distance s result rest} : test.run setting s = some result → distance ≤ most * 2 ^ 22 →
    good (if result = when then rest.drop distance else rest) s →
    good (Backend.write setting.framed (.branch test when distance) ++ rest) s
  jump {distance s rest} : distance ≤ most * 2 ^ 22 → good (rest.drop distance) s →
    good (Backend.write setting.framed (.jump distance) ++ rest) s
  ret {s rest} : s.bpf.a = value → good (Backend.write setting.framed .ret ++ rest) s

end Limen.Jit
