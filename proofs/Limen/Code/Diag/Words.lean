import Limen.Code.Diag.Encode
import Limen.Code.Diag.Safety

/-! How instructions pass to and from Rust: as ten words, which are the opcode, `yes`, `no` and seven operands. -/
namespace Limen.Diag

@[specialize] def instructionOfWords (word : Nat → UInt32) : Instruction :=
  let network : Prefix :=
    if word 4 = 4 then .v4 (word 5).toUInt8 (word 6) else if word 4 = 6 then .v6 (word 5).toUInt8 ⟨word 6, word 7, word 8, word 9⟩ else .any
  let number := (word 3).toUInt16
  let port (side bound) := Condition.port side bound number
  let condition : Condition := match word 0 with
    | 0 => .always | 6 => .autobound
    | 2 => port .source .atLeast | 3 => port .source .atMost | 11 => port .source .exactly
    | 4 => port .destination .atLeast | 5 => port .destination .atMost | 12 => port .destination .exactly
    | 7 => .host .source (word 3) network | 8 => .host .destination (word 3) network
    | 9 => .device (word 3) | 10 => .mark (word 3) (word 4) | 13 => .cgroup (word 3) (word 4)
    | _ => .never
  { condition, yes := (word 1).toUInt8, no := (word 2).toUInt16 }

def ofWords (words : Array UInt32) : (count : Nat) → (later : List Instruction) → List Instruction
  | 0, later => later
  | count + 1, later => ofWords words count (instructionOfWords (fun index => words.getD (10 * count + index) 0) :: later)

@[noinline] def pushSeven (words : Array UInt32) (a b c d e f g : UInt32 := 0) : Array UInt32 := pushAll words [a, b, c, d, e, f, g]

def Instruction.pushTo (i : Instruction) (words : Array UInt32) : Array UInt32 :=
  let words := pushAll words [i.condition.code.toUInt32, i.yes.toUInt32, i.no.toUInt32]
  match i.condition with
  | .always | .never | .autobound => pushSeven words
  | .port _ _ number => pushSeven words number.toUInt32
  | .host _ number .any | .device number => pushSeven words number
  | .host _ number (.v4 bits address) => pushSeven words number 4 bits.toUInt32 address
  | .host _ number (.v6 bits { a, b, c, d }) => pushSeven words number 6 bits.toUInt32 a b c d
  | .mark first second | .cgroup first second => pushSeven words first second

/-- The instructions that the audit visits. -/
def toWords (tails : Array (List UInt8)) (offset : Nat) (words : Array UInt32) : (fuel : Nat) → Array UInt32
  | 0 => words
  | fuel + 1 =>
    match fetch tails offset with
    | some i => toWords tails (offset + i.yes.toNat) (i.pushTo words) fuel
    | none => words

end Limen.Diag
