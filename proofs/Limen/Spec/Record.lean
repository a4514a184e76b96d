import Limen.Spec.Policy

/-! Policies whose input words are worked out from a record of bytes. -/
namespace Limen.Ebpf

abbrev Record := Array UInt8

def littleEndian (record : Record) (offset : Nat) : (bytes : Nat) → UInt64
  | 0 => 0
  | bytes + 1 => (record.getD offset 0).toUInt64 + 256 * littleEndian record (offset + 1) bytes

def bigEndian (record : Record) (offset bytes : Nat) (higher : UInt64 := 0) : UInt64 :=
  match bytes with
  | 0 => higher
  | bytes + 1 => bigEndian record (offset + 1) bytes (256 * higher + (record.getD offset 0).toUInt64)

inductive Operator where
  | and | or | xor | shiftLeft | shiftRight | add | subtract | multiply | divide | remainder
  deriving DecidableEq

/-- As in RFC 9669, arithmetic wraps, shifts count modulo 64, `a / 0` is 0 and `a % 0` is `a`. -/
def Operator.apply : Operator → UInt64 → UInt64 → UInt64
  | and, a, b => a &&& b | or, a, b => a ||| b | xor, a, b => a ^^^ b
  | shiftLeft, a, b => a <<< b | shiftRight, a, b => a >>> b
  | add, a, b => a + b | subtract, a, b => a - b | multiply, a, b => a * b
  | divide, a, b => a / b | remainder, a, b => a % b

inductive Relation where
  | equal | less | lessOrEqual
  deriving DecidableEq

def Relation.holds : Relation → UInt64 → UInt64 → Bool
  | equal, a, b => a == b | less, a, b => a < b | lessOrEqual, a, b => a ≤ b

inductive Term where
  | const (value : UInt64)
  | load (offset bytes : Nat)
  | bigEndian (offset bytes : Nat)
  | binary (operator : Operator) (left right : Term)
  | compare (relation : Relation) (left right : Term)

def Term.value (record : Record) : Term → UInt64
  | const value => value
  | load offset bytes => littleEndian record offset bytes
  | bigEndian offset bytes => Ebpf.bigEndian record offset bytes
  | binary operator left right => operator.apply (left.value record) (right.value record)
  | compare relation left right => if relation.holds (left.value record) (right.value record) then 1 else 0

structure RecordPolicy extends Policy where
  /-- The bytes in a record. -/
  size : Nat
  words : Array Term

/-- Each word is the low half of its term. Words past the end are 0. -/
def RecordPolicy.input (policy : RecordPolicy) (record : Record) : Input :=
  fun index => policy.words[index.toNat]?.elim 0 (·.value record |>.toUInt32)

def RecordPolicy.verdict (policy : RecordPolicy) (record : Record) : UInt32 := policy.decide (policy.input record)

end Limen.Ebpf
