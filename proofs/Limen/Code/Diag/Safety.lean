import Limen.Code.Lists
import Limen.Spec.DiagBytes

/-! The safety check for INET-DIAG bytecode. It takes linear time, where the kernel's takes quadratic. -/
namespace Limen.Diag

inductive Flaw where
  | length | opcode | prefixLength | jump

structure Code where
  length : Nat
  tails : Array (List UInt8)
  starts : Array Bool

@[inline] def fetch (tails : Array (List UInt8)) (offset : Nat) : Option Instruction := (instruction.on (tails.getD offset [])).map (·.1)

def markStarts (tails : Array (List UInt8)) (starts : Array Bool) (offset : Nat) : (fuel : Nat) → Array Bool
  | 0 => starts
  | fuel + 1 =>
    match fetch tails offset with
    | some i => markStarts tails (starts.setIfInBounds offset true) (offset + i.yes.toNat) fuel
    | none => starts.setIfInBounds offset true

def Code.of (bytes : Array UInt8) : Code :=
  let tails := Limen.tails bytes
  { length := bytes.size, tails, starts := markStarts tails (.replicate (bytes.size + 1) false) 0 bytes.size }

@[inline] def Code.isStart (code : Code) (offset : Nat) : Bool := code.starts.getD offset false

def Code.leaps (code : Code) (offset size distance : Nat) : Bool :=
  size ≤ distance ∧ distance % 4 = 0 ∧ offset + distance ≤ code.length + 4

@[inline] def Code.flawAt (code : Code) (offset : Nat) : Option Flaw :=
  match fetch code.tails offset with
  | none => some .opcode
  | some { condition, yes, no } =>
    if !condition.prefixFits then some .prefixLength
    else if code.leaps offset condition.size yes.toNat && code.isStart (offset + yes.toNat) && (condition matches .always ||
      code.leaps offset condition.size no.toNat && (code.length ≤ offset + no.toNat || code.isStart (offset + no.toNat))) then none
    else some .jump

def Code.flawFrom (code : Code) (offset : Nat) : Option (Nat × Flaw) :=
  if offset < code.length then
    match if code.isStart offset then code.flawAt offset else none with
    | some flaw => some (offset, flaw)
    | none => code.flawFrom (offset + 1)
  else none

/-- The offset of the first instruction that Linux would refuse, and why. Netlink can carry no more than 65,528 bytes. -/
def firstFlaw (bytes : Array UInt8) : Option (Nat × Flaw) :=
  let code := Code.of bytes
  if bytes.size < 4 ∨ bytes.size > 65528 ∨ !code.isStart 0 then some (0, .length) else code.flawFrom 0

variable {bytes : Array UInt8}

theorem fetch_eq (offset) : fetch (tails bytes) offset = instructionAt bytes.toList offset := by rw [fetch, getD_tails]; rfl

theorem starts_of_isStart {offset} (h : (Code.of bytes).isStart offset) : Starts bytes.toList offset ∧ offset ≤ bytes.size := by
  suffices ∀ fuel starts next, Starts bytes.toList next → starts.size = bytes.size + 1 → (starts.getD offset false → Starts bytes.toList offset) →
      (markStarts (tails bytes) starts next fuel).getD offset false → Starts bytes.toList offset ∧ offset ≤ bytes.size from
    this _ _ _ .first (by simp) (by simp; grind) h
  intro fuel starts next
  fun_induction markStarts (tails bytes) starts next fuel <;> simp only [Array.getD_eq_getD_getElem?, fetch_eq] at * <;> grind [Starts.next]

theorem flawAt_none (h : firstFlaw bytes = none) {offset} (start : (Code.of bytes).isStart offset) (inside : offset < bytes.size) :
    (Code.of bytes).flawAt offset = none := by
  have (code : Code) (first) (h : code.flawFrom first = none) (_ : first ≤ offset) (_ : offset < code.length) (_ : code.isStart offset) :
      code.flawAt offset = none := by
    fun_induction code.flawFrom first <;> grind
  exact this _ 0 (by grind [firstFlaw]) (by omega) inside start

theorem lt_of_instructionAt {code offset i} (h : instructionAt code offset = some i) : offset < code.length :=
  Nat.lt_of_not_le fun past => by rw [instructionAt, List.drop_eq_nil_of_le past] at h; contradiction

theorem isStart_of_starts (h : firstFlaw bytes = none) {offset} (start : Starts bytes.toList offset) : (Code.of bytes).isStart offset := by
  induction start with
  | first => grind [firstFlaw]
  | next _ found ih =>
    have sound := flawAt_none h ih (lt_of_instructionAt found)
    rw [Code.flawAt, show (Code.of bytes).tails = tails bytes from rfl, fetch_eq, found] at sound
    grind

theorem audited (h : firstFlaw bytes = none) : Audited bytes.toList := by
  refine ⟨by grind [firstFlaw], fun offset start unfinished => ?_⟩
  have marked := isStart_of_starts h start
  have sound := flawAt_none h marked (Nat.lt_of_le_of_ne (starts_of_isStart marked).2 unfinished)
  rw [Code.flawAt, show (Code.of bytes).tails = tails bytes from rfl, fetch_eq] at sound
  split at sound
  · contradiction
  · rename_i no found
    have := @starts_of_isStart bytes (offset + no.toNat)
    have : (Code.of bytes).length = bytes.toList.length := rfl
    exact ⟨_, found, by grind [Code.leaps]⟩

end Limen.Diag
