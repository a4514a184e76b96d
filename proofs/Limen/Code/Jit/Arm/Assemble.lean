import Limen.Code.Lists
import Limen.Spec.ArmBytes

/-! An assembler for AArch64. Each instruction whose fields fit decodes as itself. -/
namespace Limen.Arm

@[inline] def pack (opcode : UInt32) (rm middle rn rd : Nat) : UInt32 :=
  opcode * 0x200000 + .ofNat (((rm * 64 + middle) * 32 + rn) * 32 + rd)

def Condition.code : Condition → Nat
  | eq => 0 | hs => 2 | hi => 8

def Instruction.word : Instruction → UInt32
  | movz to value high => pack (if high then 0x295 else 0x294) 0 0 value to
  | movk to value => pack 0x395 0 0 value to
  | alu .add to left right => pack 0x058 right 0 left to | alu .sub to left right => pack 0x258 right 0 left to
  | alu .and to left right => pack 0x050 right 0 left to | alu .orr to left right => pack 0x150 right 0 left to
  | alu .eor to left right => pack 0x250 right 0 left to | alu .udiv to left right => pack 0x0d6 right 2 left to
  | alu .lslv to left right => pack 0x0d6 right 8 left to | alu .lsrv to left right => pack 0x0d6 right 9 left to
  | madd subtracts to left right base => pack 0x0d8 right (if subtracts then 32 + base else base) left to
  | add64 to source value => pack 0x488 0 value source to
  | sub64 to source value => pack 0x688 0 value source to
  | rev to source => pack 0x2d6 0 2 source to
  | rev16 to source => pack 0x2d6 0 1 source to
  | cmp left right => pack 0x358 right 0 left 31
  | cmp64 left right => pack 0x758 right 0 left 31
  | cmpImmediate left value => pack 0x388 0 value left 31
  | tst left right => pack 0x350 right 0 left 31
  | ldur size to base offset => pack (0x1c2 + 0x200 * .ofNat size) 0 (4 * offset) base to
  | ldr size to base index => pack (0x1c3 + 0x200 * .ofNat size) index 0x1a base to
  | stur source base offset => pack 0x5c0 0 (4 * offset) base source
  | b distance => pack 0x0a0 0 0 0 distance
  | bcond condition negated distance => pack 0x2a0 0 0 distance (condition.code + if negated then 1 else 0)
  | ret => pack 0x6b2 31 0 30 0

def Instruction.Fits : Instruction → Prop
  | movz to value _ | movk to value => to < 32 ∧ value < 0x10000
  | alu _ to left right => to < 32 ∧ left < 32 ∧ right < 32
  | madd _ to left right base => to < 32 ∧ left < 32 ∧ right < 32 ∧ base < 32
  | add64 to source value | sub64 to source value => to < 32 ∧ source < 32 ∧ value < 0x1000
  | rev left right | rev16 left right | cmp left right | cmp64 left right | tst left right => left < 32 ∧ right < 32
  | cmpImmediate left value => left < 32 ∧ value < 0x1000
  | ldur size to base offset => size < 3 ∧ to < 32 ∧ base < 32 ∧ offset < 0x100
  | ldr size to base index => size < 3 ∧ to < 32 ∧ base < 32 ∧ index < 32
  | stur source base offset => source < 32 ∧ base < 32 ∧ offset < 0x100
  | b distance => distance < 2 ^ 25
  | bcond _ _ distance => distance < 2 ^ 18
  | ret => True

theorem toNat_pack {opcode rm middle rn rd} (h : opcode.toNat * 2 ^ 21 + (((rm * 64 + middle) * 32 + rn) * 32 + rd) < 2 ^ 32) :
    (pack opcode rm middle rn rd).toNat = opcode.toNat * 2 ^ 21 + (((rm * 64 + middle) * 32 + rn) * 32 + rd) := by
  rw [pack, UInt32.toNat_add, UInt32.toNat_ofNat', UInt32.toNat_mul]
  simp only [UInt32.reduceToNat]; omega

/-- None of the instructions with an immediate in the opcode's place. -/
abbrev Plain (opcode : Nat) : Prop :=
  opcode < 2048 ∧ opcode / 16 ≠ 0x0a ∧ opcode / 4 ≠ 0xa8 ∧ opcode / 2 ≠ 0x244 ∧ opcode / 2 ≠ 0x344 ∧ opcode / 2 ≠ 0x1c4

theorem ofWord_pack {opcode rm middle rn rd} (plain : Plain opcode.toNat) (_ : rm < 32) (_ : middle < 64) (_ : rn < 32) (_ : rd < 32) :
    ofWord (pack opcode rm middle rn rd).toNat = ofOpcode rd rn middle rm opcode.toNat := by
  unfold Plain at plain
  rw [toNat_pack (by omega)]
  simp (disch := omega) only [ofWord, if_neg]
  congr 1 <;> omega

theorem pack_wide (opcode value rd) : pack opcode 0 0 value rd = pack opcode (value / 2048) (value / 32 % 64) (value % 32) rd := by
  unfold pack; congr 2; omega

theorem pack_offset (opcode offset rn rd) : pack opcode 0 (4 * offset) rn rd = pack opcode (offset / 16) (4 * (offset % 16)) rn rd := by
  unfold pack; congr 2; omega

theorem Instruction.ofWord_word {i : Instruction} (fits : i.Fits) : ofWord i.word.toNat = some i := by
  have sizes {size} (_ : size < 3) : size = 0 ∨ size = 1 ∨ size = 2 := by omega
  cases i with simp only [Fits] at fits
  | movz _ _ high =>
    cases high <;> rw [word, pack_wide, ofWord_pack (by decide)] <;> first | omega | simp [ofOpcode, ofOpcode.imm16]; omega
  | movk => rw [word, pack_wide, ofWord_pack (by decide)] <;> first | omega | simp [ofOpcode, ofOpcode.imm16]; omega
  | alu operation => cases operation <;> rw [word, ofWord_pack (by decide)] <;> first | omega | rfl
  | madd subtracts => cases subtracts <;> rw [word, ofWord_pack (by decide)] <;> first | omega | simp [ofOpcode] <;> omega
  | rev | rev16 | cmp | cmp64 | tst | ret => rw [word, ofWord_pack (by decide)] <;> first | omega | rfl
  | ldr => obtain rfl | rfl | rfl := sizes fits.1 <;> rw [word, ofWord_pack (by decide)] <;> first | omega | rfl
  | ldur =>
    obtain rfl | rfl | rfl := sizes fits.1 <;> rw [word, pack_offset, ofWord_pack (by decide)] <;>
      first | omega | simp [ofOpcode, ofOpcode.unscaled]; omega
  | stur => rw [word, pack_offset, ofWord_pack (by decide)] <;> first | omega | simp [ofOpcode, ofOpcode.unscaled]; omega
  | add64 | sub64 | cmpImmediate | b =>
    rw [word, toNat_pack] <;> simp only [UInt32.reduceToNat]
    · simp (disch := omega) only [ofWord, if_neg, if_pos]
      congr 2 <;> omega
    · omega
  | bcond condition negated distance =>
    have small : condition.code + (if negated then 1 else 0) < 32 := by cases condition <;> cases negated <;> decide
    generalize named : condition.code + (if negated then 1 else 0) = code at small
    rw [word, named, toNat_pack] <;> simp only [UInt32.reduceToNat]
    · generalize whole : 672 * 2 ^ 21 + _ = word
      simp (disch := omega) only [ofWord, if_neg, if_pos, show word % 32 = code by omega, show word / 2 ^ 5 % 2 ^ 18 = distance by omega]
      subst named; cases condition <;> cases negated <;> rfl
    · omega

def assemble : List Instruction → List UInt32
  | [] => []
  | first :: rest => first.word :: assemble rest

@[simp] theorem assemble_eq (code) : assemble code = code.map Instruction.word := by induction code <;> simp [assemble, *]

def pushWords (bytes : Array UInt8) : List UInt32 → Array UInt8
  | [] => bytes
  | word :: rest => pushWords (pushAll bytes (split32 word)) rest

@[simp] theorem toList_pushWords (bytes words) : (pushWords bytes words).toList = bytes.toList ++ words.flatMap split32 := by
  induction words generalizing bytes <;> simp [pushWords, *]

end Limen.Arm
