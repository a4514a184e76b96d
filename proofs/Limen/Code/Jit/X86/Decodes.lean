import Limen.Code.Jit.X86.Assemble

/-! What the assembler writes decodes as it is meant to. -/
namespace Limen.X86

def Asm.Decodes (asm : Asm) : Prop := ∀ rest, instruction.on (asm.bytes ++ rest) = some (asm.meaning, asm.bytes.length)

attribute [local simp] Asm.bytes direct loadOpcode Immediate.bytes Immediate.mode Binary.code Condition.code Condition.code.bit
  Bpf.Register.x86 Name.number split32

theorem Asm.binary_decodes (operation to source) : (binary operation to source).Decodes := by
  cases operation <;> cases to <;> cases source <;> intro <;> simp <;> rfl

theorem Asm.immediate_decodes (operation to value) : (immediate operation to value).Decodes := by
  cases operation <;> cases to <;> cases value <;> intro <;> simp <;> rfl

theorem Asm.decodes (asm : Asm) : asm.Decodes := by
  cases asm with
  | binary => apply binary_decodes
  | immediate => apply immediate_decodes
  | load p q r | jcc p q r => cases p <;> cases q <;> cases r <;> intro <;> simp <;> rfl
  | mov p q | test p q | shift p q | loadIndexed p q => cases p <;> cases q <;> intro <;> simp <;> rfl
  | set p | clear p | imul p | imulImmediate p | shiftByCl p | fetch p | store p | index p | jmp p => cases p <;> intro <;> simp <;> rfl
  | _ => intro; simp; rfl

end Limen.X86
