import Limen.Code.Lists
import Limen.Spec.DiagBytes

/-! From instructions to INET-DIAG bytecode. -/
namespace Limen.Diag

def split16 (k : UInt16) : List UInt8 := [k.toUInt8, (k / 0x100).toUInt8]

def bigEndian (k : UInt32) : List UInt8 := reverse (split32 k)

def Condition.code : Condition → UInt8
  | always => 0 | never => 1 | autobound => 6
  | port .source .atLeast _ => 2 | port .source .atMost _ => 3 | port .source .exactly _ => 11
  | port .destination .atLeast _ => 4 | port .destination .atMost _ => 5 | port .destination .exactly _ => 12
  | host .source .. => 7 | host .destination .. => 8
  | device _ => 9 | mark .. => 10 | cgroup .. => 13

def Condition.operands : Condition → List UInt8
  | always | never | autobound => []
  | port _ _ number => 0 :: 0 :: split16 number
  | host _ number .any => [0, 0, 0, 0] +++ split32 number
  | host _ number (.v4 bits address) => [2, bits, 0, 0] +++ split32 number +++ bigEndian address
  | host _ number (.v6 bits { a, b, c, d }) => [10, bits, 0, 0] +++ split32 number +++ bigEndian a +++ bigEndian b +++ bigEndian c +++ bigEndian d
  | device index => split32 index
  | mark first second | cgroup first second => split32 first +++ split32 second

def Instruction.bytes (i : Instruction) : List UInt8 := i.condition.code :: i.yes :: split16 i.no +++ i.condition.operands

def encode (program : List Instruction) (bytes : Array UInt8 := #[]) : Array UInt8 :=
  match program with
  | [] => bytes
  | first :: rest => encode rest (pushAll bytes first.bytes)

theorem toList_encode (program bytes) : (encode program bytes).toList = bytes.toList ++ program.flatMap Instruction.bytes := by
  induction program generalizing bytes <;> simp [encode, *]

theorem join_split16 (k : UInt16) : Reader.join16 k.toUInt8 (k / 0x100).toUInt8 = k := by
  have := k.toNat_lt
  simp [Reader.join16, ← UInt16.toNat_inj]
  omega

/-- What the decoder makes of an encoded number. -/
def again32 (k : UInt32) := Reader.join32 k.toUInt8 (k / 0x100).toUInt8 (k / 0x10000).toUInt8 (k / 0x1000000).toUInt8

def again16 (k : UInt16) := Reader.join16 k.toUInt8 (k / 0x100).toUInt8

def Condition.again : Condition → Condition
  | port side bound number => port side bound (again16 number)
  | host side number .any => host side (again32 number) .any
  | host side number (.v4 bits address) => host side (again32 number) (.v4 bits (again32 address))
  | host side number (.v6 bits { a, b, c, d }) => host side (again32 number) (.v6 bits ⟨again32 a, again32 b, again32 c, again32 d⟩)
  | device index => device (again32 index)
  | mark value mask => mark (again32 value) (again32 mask)
  | cgroup low high => cgroup (again32 low) (again32 high)
  | other => other

theorem Instruction.decodes (i : Instruction) (rest) : instruction.on (i.bytes ++ rest) = some (i, i.condition.size) := by
  obtain ⟨condition, yes, no⟩ := i
  have same : Instruction.mk condition.again yes (again16 no) = ⟨condition, yes, no⟩ := by
    unfold Condition.again; split <;> simp only [again16, again32, join_split16, join_split32]
  refine Eq.trans ?_ (congrArg (fun i => some (i, condition.size)) same)
  cases condition with
  | port side bound => cases side <;> cases bound <;> simp only [bytes, Condition.code] <;> rfl
  | host side _ network => cases side <;> cases network <;> simp only [bytes, Condition.code] <;> rfl
  | _ => simp only [bytes, Condition.code]; rfl

theorem instructionAt_encode (before i after) : instructionAt (encode (before ++ i :: after)).toList (encode before).size = some i := by
  rw [← Array.length_toList, instructionAt, toList_encode, toList_encode, List.flatMap_append, ← List.append_assoc, List.drop_left,
    List.flatMap_cons, i.decodes]
  rfl

end Limen.Diag
