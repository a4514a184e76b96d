import Limen.Code.Jit.Frame
import Limen.Spec.Kernel

/-! The ways in which Linux spells one instruction of eBPF in x86-64. -/
namespace Limen.Kernel
open X86 (Width Result Cpu)
open Ebpf (signExtended swapped Value)

def home (register : Ebpf.Register) : X86.Register :=
  match register.val with
  | 0 => 0 | 1 => 7 | 2 => 6 | 3 => 2 | 4 => 1 | 5 => 8 | 6 => 3 | 7 => 13 | 8 => 14 | _ => 15

def isOperand : Ebpf.Operand → X86.Operand → Bool
  | .constant value, .immediate k => signExtended k = value
  | .register source, .register register => register = home source
  | _, _ => false

def isOperator : Ebpf.Operator → X86.Operation → Bool
  | .add, .add | .subtract, .sub | .multiply, .imul | .and, .and | .or, .or | .xor, .xor | .shiftLeft, .shl | .shiftRight, .shr => true
  | _, _ => false

def isConstant (own : X86.Register) (value : UInt64) (width : Width) : Result → Bool
  | .mov (.immediate k) => width.cut (signExtended k) = value
  | .movabs k => width.cut k = value
  | .alu .xor (.register source) => source = own ∧ value = 0
  | _ => false

/-- Cheaper ways to apply an operator and a constant. -/
def isShortcut (own : X86.Register) (value : UInt64) : Ebpf.Operator → Width → Result → Bool
  | .and, .w32, .alu .and (.immediate k) => value = k.toUInt64
  | .shiftLeft, .w64, .alu .add (.register source) => source = own ∧ value = 1
  | .multiply, .w64, .alu .add (.register source) => source = own ∧ value = 2
  | .multiply, .w64, .alu .shl (.immediate k) => value = 1 <<< signExtended k
  | .multiply, .w64, .lea address => address = ⟨own, own, address.scale, 0⟩ ∧ value = 1 + address.scale.toUInt64
  | .and, _, .movzx source mask => source = own ∧ value = mask ∧ mask ≤ 0xffff
  | .add, .w64, .alu .sub (.immediate k) => value = 0 - signExtended k
  | .subtract, .w64, .alu .add (.immediate k) => value = 0 - signExtended k
  | .add, .w64, .lea address => address = ⟨own, 4, 0, address.displacement⟩ ∧ value = signExtended address.displacement
  | .subtract, .w64, .lea address => address = ⟨own, 4, 0, address.displacement⟩ ∧ value = 0 - signExtended address.displacement
  | _, _, _ => false

def isArithmetic (own : X86.Register) (operator : Ebpf.Operator) (operand : Ebpf.Operand) (width : Width) (result : Result) : Bool :=
  (match width, result with | .w64, .alu operation source => isOperator operator operation && isOperand operand source | _, _ => false) ||
    match operand with | .constant value => isShortcut own value operator width result | _ => false

def spells (to : Ebpf.Register) (width : Width) (result : Result) : Ebpf.Instruction → Bool
  | .move _ (.constant value) | .wide _ value => isConstant (home to) value width result
  | .move _ (.register source) => width = .w64 ∧ result = .mov (.register (home source))
  | .alu operator _ operand => isArithmetic (home to) operator operand width result
  | .mask _ bits => width = .w32 ∧ (result = .alu .and (.immediate bits) ∨ result = .movzx (home to) bits.toUInt64)
  | .swap _ bytes => result = .bswap ∧ bytes = if width = .w32 then 4 else 8
  | .load _ base offset bytes =>
    result = .mov (.memory ⟨home base, 4, 0, .ofNat offset⟩ bytes) ∧ offset < 0x8000 ∧ (width = .w64 ∨ bytes ≤ 4)
  | _ => false

/-- The register that an instruction sets, and the slots that it passes over. -/
@[inline] def destination : Ebpf.Instruction → Option (Ebpf.Register × Nat)
  | .move to _ | .alu _ to _ | .mask to _ | .swap to _ | .load to .. => some (to, 0)
  | .wide to _ => some (to, 1)
  | _ => none

/-- The context is read before this comes into use. -/
def Is (data : UInt64) (record : Ebpf.Record) : Value → UInt64 → Prop
  | .unset, _ => True
  | .number value, word => word = value
  | .context, _ => False
  | .data offset, word => word = data + .ofNat offset ∧ offset < 0x10000
  | .dataEnd, word => word = data + .ofNat record.size

def Mirrors (data : UInt64) (record : Ebpf.Record) (registers : Ebpf.Registers) (cpu : Cpu) : Prop :=
  ∀ register : Ebpf.Register, Is data record registers[register] (cpu.registers (home register))

variable {data : UInt64} {record : Ebpf.Record} {registers : Ebpf.Registers} {cpu : Cpu}

theorem Mirrors.set (h : Mirrors data record registers cpu) {to : Ebpf.Register} {value word} (is : Is data record value word) {flags} :
    Mirrors data record (registers.set to value) (cpu.set (home to) word flags) := by
  have distinct : ∀ a b, home a = home b → a = b := by decide
  intro register
  by_cases same : register = to
  · simpa [same, Cpu.set] using is
  · simpa [Cpu.set, mt (distinct _ _) same, Vector.getElem_set, mt Fin.ext (Ne.symm same)] using h register

theorem Mirrors.number (h : Mirrors data record registers cpu) {register : Ebpf.Register} {value} (found : registers[register] = .number value) :
    cpu.registers (home register) = value := by have := h register; rwa [found] at this

theorem Mirrors.operand (h : Mirrors data record registers cpu) {operand source} (same : isOperand operand source) :
    ∃ word, source.value cpu = some word ∧ Is data record (operand.value registers) word := by
  unfold isOperand at same
  split at same <;> simp only [decide_eq_true_eq, Bool.false_eq_true] at same
  · exact ⟨_, rfl, same⟩
  · exact ⟨_, rfl, same ▸ h _⟩

theorem value_of_isConstant {own value width result} (h : isConstant own value width result) :
    (result.value cpu width (cpu.registers own)).map width.cut = some value := by
  unfold isConstant at h
  split at h <;> simp_all [Result.value, X86.Operand.value, X86.Operation.apply]
  cases width <;> rfl

theorem cut_masked (width : Width) (word) {mask : UInt64} (small : mask ≤ 0xffff) : width.cut (word &&& mask) = word &&& mask := by
  cases width
  · exact toUInt32_toUInt64_of_lt (Nat.lt_of_le_of_lt (UInt64.and_le_right (b := mask)) (Nat.lt_of_le_of_lt small (by decide)))
  · rfl

theorem value_of_isArithmetic (h : Mirrors data record registers cpu) {own operator operand width result value}
    (spelled : isArithmetic own operator operand width result) (given : operand.value registers = .number value) :
    (result.value cpu width (cpu.registers own)).map width.cut = some (operator.apply (cpu.registers own) value) := by
  obtain plain | short := Bool.or_eq_true_iff.1 spelled
  · split at plain <;> try contradiction
    obtain ⟨operators, operands⟩ := Bool.and_eq_true_iff.1 plain
    obtain ⟨word, found, is⟩ := h.operand operands
    rw [given] at is; cases is
    rw [Result.value, found]
    unfold isOperator at operators
    split at operators <;> first | rfl | contradiction
  · split at short <;> try contradiction
    cases given
    unfold isShortcut at short
    split at short <;> simp only [decide_eq_true_eq, Bool.false_eq_true] at short
    · rename_i k
      subst short
      refine congrArg some (.trans ?_ (toUInt32_toUInt64_of_lt (Nat.lt_of_le_of_lt (UInt64.and_le_right (b := k.toUInt64)) k.toNat_lt)))
      simp only [Width.cut, X86.Operation.apply, Ebpf.Operator.apply, UInt64.toUInt32_and, toUInt32_signExtended, UInt32.toUInt32_toUInt64]
    · obtain ⟨rfl, rfl⟩ := short
      exact congrArg some (by simp [Width.cut, X86.Operation.apply, Ebpf.Operator.apply, ← UInt64.toNat_inj, Nat.shiftLeft_eq, Nat.mul_two])
    · obtain ⟨rfl, rfl⟩ := short
      exact congrArg some (UInt64.mul_two ..).symm
    · subst short
      exact congrArg some (by simp [Width.cut, X86.Operation.apply, Ebpf.Operator.apply, ← UInt64.toNat_inj, Nat.shiftLeft_eq])
    · obtain ⟨shape, rfl⟩ := short
      rw [shape]
      exact congrArg some (by simp [Width.cut, X86.Address.value, Ebpf.Operator.apply, signExtended, UInt64.mul_add])
    · obtain ⟨rfl, rfl, small⟩ := short
      exact congrArg some (cut_masked _ _ small)
    · subst short
      exact congrArg some (by simp [Width.cut, X86.Operation.apply, Ebpf.Operator.apply, UInt64.sub_eq_add_neg])
    · subst short
      exact congrArg some (by simp [Width.cut, X86.Operation.apply, Ebpf.Operator.apply])
    all_goals
      obtain ⟨shape, rfl⟩ := short
      rw [shape]
      exact congrArg some (by simp [Width.cut, X86.Address.value, Ebpf.Operator.apply])

end Limen.Kernel
