import Limen.Spec.Bytes

/-! From instructions to bytes. -/
namespace Limen.Bpf

def Size.code : Size → UInt32
  | word => 0x00 | half => 0x08 | byte => 0x10

def Register.code : Register → UInt32
  | a => 0 | x => 1

def Operation.code : Operation → UInt32
  | add => 0x04 | sub => 0x14 | mul => 0x24 | div => 0x34 | or => 0x44
  | and => 0x54 | lsh => 0x64 | rsh => 0x74 | mod => 0x94 | xor => 0xa4

def Comparison.code : Comparison → UInt32
  | eq => 0x15 | gt => 0x25 | ge => 0x35 | set => 0x45

def Instruction.fields : Instruction → Fields
  | load size k => ⟨0x20 + size.code, 0, 0, k⟩
  | loadIndexed size k => ⟨0x40 + size.code, 0, 0, k⟩
  | loadHeaderLength k => ⟨0xb1, 0, 0, k⟩
  | constant to k => ⟨to.code, 0, 0, k⟩
  | length to => ⟨0x80 + to.code, 0, 0, 0⟩
  | fetch to slot => ⟨0x60 + to.code, 0, 0, slot⟩
  | store source slot => ⟨0x02 + source.code, 0, 0, slot⟩
  | alu operation (.k k) => ⟨operation.code, 0, 0, k⟩
  | alu operation .x => ⟨operation.code + 8, 0, 0, 0⟩
  | neg => ⟨0x84, 0, 0, 0⟩
  | tax => ⟨0x07, 0, 0, 0⟩
  | txa => ⟨0x87, 0, 0, 0⟩
  | goto skip => ⟨0x05, 0, 0, skip⟩
  | jump comparison (.k k) yes no => ⟨comparison.code, yes, no, k⟩
  | jump comparison .x yes no => ⟨comparison.code + 8, yes, no, 0⟩
  | ret k => ⟨0x06, 0, 0, k⟩
  | retA => ⟨0x16, 0, 0, 0⟩

theorem Instruction.fields_sound (i : Instruction) : i.fields.instruction = some i ∧ i.fields.code < 0x100 := by
  cases i with
  | load kind | loadIndexed kind | constant kind | length kind | fetch kind | store kind =>
    cases kind <;> exact ⟨rfl, of_decide_eq_true rfl⟩
  | alu kind operand | jump kind operand => cases kind <;> cases operand <;> exact ⟨rfl, of_decide_eq_true rfl⟩
  | _ => exact ⟨rfl, of_decide_eq_true rfl⟩

def Fields.byte (fields : Fields) : Nat → UInt8
  | 0 => fields.code.toUInt8
  | 1 => 0
  | 2 => fields.jt
  | 3 => fields.jf
  | 4 => fields.k.toUInt8
  | 5 => (fields.k / 0x100).toUInt8
  | 6 => (fields.k / 0x10000).toUInt8
  | _ => (fields.k / 0x1000000).toUInt8

def encode (program : Program) (bytes : Array UInt8 := #[]) : Array UInt8 :=
  if _ : bytes.size / 8 < program.size then
    encode program (bytes.push (program[bytes.size / 8].fields.byte (bytes.size % 8)))
  else bytes
termination_by 8 * program.size - bytes.size
decreasing_by simp; omega

theorem encode_eq (program : Program) :
    encode program = .ofFn fun i : Fin (8 * program.size) => program[i.1 / 8].fields.byte (i % 8) := by
  suffices ∀ bytes : Array UInt8, (_ : bytes.size ≤ 8 * program.size) →
      (∀ i, (_ : i < bytes.size) → bytes[i] = program[i / 8].fields.byte (i % 8)) → encode program bytes = _ from
    this #[] (by simp) (by simp)
  intro bytes
  fun_induction encode program bytes with
  | case1 bytes _ ih => exact fun _ h => ih (by simp; omega) (by grind)
  | case2 bytes _ => exact fun _ h => Array.ext (by simp; omega) (by simp +contextual [h])

theorem fieldsAt_encode (program : Program) (pc : Nat) (h : pc < program.size) :
    fieldsAt (encode program) pc = program[pc].fields := by
  have byte (i) (hi : i < 8) : (encode program).getD (8 * pc + i) 0 = program[pc].fields.byte i := by
    simp [encode_eq, show 8 * pc + i < 8 * program.size by omega, show (8 * pc + i) / 8 = pc by omega,
      Nat.mod_eq_of_lt hi]
  have small := program[pc].fields_sound.2
  simp (disch := decide) only [fieldsAt, fieldsAt.pair, fieldsAt.byte, byte]
  generalize program[pc].fields = fields at small
  obtain ⟨code, jt, jf, k⟩ := fields
  have := k.toNat_lt
  simp [Fields.byte, ← UInt32.toNat_inj, UInt32.lt_iff_toNat_lt] at small ⊢
  omega

theorem decode_encode (program : Program) : decode (encode program) = .ok program := by
  have size : (encode program).size = 8 * program.size := by simp [encode_eq]
  suffices ∀ (rest : List _) done, program = done ++ rest.toArray → decode (encode program) done = .ok program from
    this program.toList #[] (by simp)
  intro rest
  induction rest with
  | nil => intro done h; rw [decode]; simp_all
  | cons next rest ih =>
    intro done h
    have inside : done.size < program.size := by simp [h]
    rw [decode, if_neg (by omega), if_neg (by omega), fieldsAt_encode _ _ inside, (Instruction.fields_sound _).1]
    exact ih _ (by simp [h])

end Limen.Bpf
