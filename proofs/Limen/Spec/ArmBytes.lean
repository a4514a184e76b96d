import Limen.Spec.Arm
import Limen.Spec.Reader

/-! What bytes mean to an AArch64 processor. The fields have the names that Arm's manual gives them. -/
namespace Limen.Arm

/-- The instructions whose top eleven bits say what they are. `middle` is bits 10 to 15. -/
def ofOpcode (rd rn middle rm : Nat) : (opcode : Nat) → Option Instruction
  | 0x058 => given (middle = 0) (.alu .add rd rn rm) | 0x258 => given (middle = 0) (.alu .sub rd rn rm)
  | 0x050 => given (middle = 0) (.alu .and rd rn rm) | 0x150 => given (middle = 0) (.alu .orr rd rn rm)
  | 0x250 => given (middle = 0) (.alu .eor rd rn rm) | 0x350 => given (middle = 0 ∧ rd = 31) (.tst rn rm)
  | 0x358 => given (middle = 0 ∧ rd = 31) (.cmp rn rm) | 0x758 => given (middle = 0 ∧ rd = 31) (.cmp64 rn rm)
  | 0x0d6 => given (middle = 2) (.alu .udiv rd rn rm) <|> given (middle = 8) (.alu .lslv rd rn rm) <|>
      given (middle = 9) (.alu .lsrv rd rn rm)
  | 0x0d8 => some (.madd (middle ≥ 32) rd rn rm (middle % 32))
  | 0x2d6 => given (rm = 0 ∧ middle = 1) (.rev16 rd rn) <|> given (rm = 0 ∧ middle = 2) (.rev rd rn)
  | 0x294 => some (.movz rd imm16 false) | 0x295 => some (.movz rd imm16 true) | 0x395 => some (.movk rd imm16)
  | 0x1c2 => unscaled (.ldur 0 rd rn) | 0x3c2 => unscaled (.ldur 1 rd rn) | 0x5c2 => unscaled (.ldur 2 rd rn)
  | 0x1c3 => indexed 0 | 0x3c3 => indexed 1 | 0x5c3 => indexed 2
  | 0x5c0 => unscaled (.stur rd rn)
  | 0x6b2 => given (rm = 31 ∧ middle = 0 ∧ rn = 30 ∧ rd = 0) .ret
  | _ => none
where
  given (condition : Prop) [Decidable condition] (instruction : Instruction) := if condition then some instruction else none
  imm16 := (rm * 64 + middle) * 32 + rn
  /-- Only offsets that are not negative. -/
  unscaled (instruction : Nat → Instruction) := if rm < 16 ∧ middle % 4 = 0 then some (instruction (rm * 16 + middle / 4)) else none
  indexed (size : Nat) := if middle = 0x1a then some (Instruction.ldr size rd rn rm) else none

def ofWord (word : Nat) : Option Instruction :=
  let (rd, rn, imm12) := (word % 32, word / 2 ^ 5 % 32, word / 2 ^ 10 % 2 ^ 12)
  if word / 2 ^ 25 = 0x0a then some (.b (word % 2 ^ 25))
  else if word / 2 ^ 23 = 0xa8 then
    let condition : Option Condition := match rd / 2 with | 0 => some .eq | 1 => some .hs | 4 => some .hi | _ => none
    condition.map (.bcond · (rd % 2 = 1) (word / 2 ^ 5 % 2 ^ 18))
  else if word / 2 ^ 22 = 0x244 then some (.add64 rd rn imm12)
  else if word / 2 ^ 22 = 0x344 then some (.sub64 rd rn imm12)
  else if word / 2 ^ 22 = 0x1c4 ∧ rd = 31 then some (.cmpImmediate rn imm12)
  else ofOpcode rd rn (word / 2 ^ 10 % 64) (word / 2 ^ 16 % 32) (word / 2 ^ 21)

/-- The code starts at a multiple of four, and so does every instruction that a step leads to. -/
def step (code : List UInt8) : Place × Cpu → Option (Place × Cpu)
  | (.code offset, cpu) => do
    let (word, _) ← Reader.word.on (code.drop offset)
    (← ofWord word.toNat).execute offset cpu
  | _ => none

end Limen.Arm
