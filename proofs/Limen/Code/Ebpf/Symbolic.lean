import Limen.Code.Diagram.Join
import Limen.Code.Ebpf.Words

/-! What is known of the registers, whatever the record is, and how instructions change that. -/
namespace Limen.Ebpf

inductive Known where
  | nothing
  | data
  /-- The lesser of this and what the earlier trees gave. -/
  | least (value : UInt64)
  | term (hash : UInt64) (term : Term)
  /-- Only the low half is known. -/
  | word (index mask : UInt32)

/-- One run of the program. -/
structure World where
  policy : RecordPolicy
  record : Record
  earlier : Nat

def Known.Is (w : World) (value : Value) : Known → Prop
  | nothing => True
  | data => value = .data 0
  | least k => ∃ n, value = .number n ∧ n.toNat = min w.earlier k.toNat
  | term _ t => value = .number (t.value w.record)
  | word index mask => ∃ n, value = .number n ∧ n.toUInt32 = w.policy.input w.record index &&& mask

@[inline] def Known.of (t : Term) (left right : UInt64 := 0) : Known := term (t.hashFrom left right) t

/-- Never true of terms that would have to be walked. -/
def Known.same : Known → Known → Bool
  | nothing, nothing | data, data => true
  | least a, least b | term _ (.const a), term _ (.const b) => a == b
  | _, _ => false

theorem Known.Is.of_same {w value} {a b : Known} (h : a.same b) (is : b.Is w value) : a.Is w value := by
  unfold same at h
  split at h <;> simp_all [Is]

abbrev Symbolic := Vector Known 10

def Symbolic.Is (s : Symbolic) (w : World) (c : Registers) : Prop := ∀ r : Register, s[r].Is w c[r]

theorem Symbolic.Is.set {s : Symbolic} {w c} (is : s.Is w c) (to : Register) {known : Known} {value} (h : known.Is w value) :
    Symbolic.Is (s.set to known) w (c.set to value) := fun r => by
  have := is r
  simp only [Fin.getElem_fin, Vector.getElem_set] at *
  split <;> assumption

/-- Forgets the registers below `count` that are not `live`. -/
def Symbolic.only (s : Symbolic) (live : UInt32) : (count : Nat) → count ≤ 10 → { t : Symbolic // ∀ {w c}, s.Is w c → t.Is w c }
  | 0, _ => ⟨s, id⟩
  | r + 1, h =>
    if bit live r || s[r] matches .nothing then s.only live r (by omega)
    else
      let t := Symbolic.only (s.set r .nothing) live r (by omega)
      ⟨t, fun {w c} is => t.2 (Vector.set_getElem_self (xs := c) h ▸ is.set ⟨r, h⟩ (known := .nothing) trivial)⟩

def Symbolic.same (a b : Symbolic) : (count : Nat) → count ≤ 10 → Bool
  | 0, _ => true
  | r + 1, h => a[r].same b[r] && a.same b r (by omega)

theorem Symbolic.Is.of_same {a b : Symbolic} {w c} (h : a.same b 10 (Nat.le_refl _)) (is : b.Is w c) : a.Is w c := by
  have (count small) (h : a.same b count small) (r : Register) : r < count → a[r].same b[r] := by
    induction count <;> grind [same]
  exact fun r => (is r).of_same (this _ _ h r r.2)

def Symbolic.operand (s : Symbolic) : Operand → Known
  | .constant value => .of (.const value)
  | .register source => s[source]

theorem Symbolic.Is.operand {s : Symbolic} {w c} (is : s.Is w c) : ∀ operand, (s.operand operand).Is w (operand.value c)
  | .constant _ => rfl
  | .register source => is source

variable {policy : RecordPolicy} (words : Words policy)

/-- The word and the mask that give the low half. -/
@[inline] def Known.slice (known : Known) : Option { s : UInt32 × UInt32 // ∀ {record earlier value},
    known.Is ⟨policy, record, earlier⟩ value → ∃ n, value = .number n ∧ n.toUInt32 = policy.input record s.1 &&& s.2 } :=
  match known with
  | word index mask => some ⟨(index, mask), id⟩
  | term hash t =>
    match words.find hash t with
    | some ⟨found, same⟩ => some ⟨(found.index, found.mask), fun is => ⟨_, is, by rw [found.is, same]⟩⟩
    | none => none
  | _ => none

/-- An instruction that does not branch or stop. `none` if it might fault, or is not understood. -/
@[inline] def Symbolic.advance (s : Symbolic) (instruction : Instruction) : Option { after : Nat × Symbolic //
    ∀ {record earlier c}, policy.size ≤ record.size → s.Is ⟨policy, record, earlier⟩ c →
      ∃ c', step record c instruction = .next after.1 c' ∧ after.2.Is ⟨policy, record, earlier⟩ c' } :=
  match instruction with
  | .goto skip => some ⟨(skip, s), fun _ is => ⟨_, rfl, is⟩⟩
  | .wide to value => some ⟨(1, s.set to (.of (.const value))), fun _ is => ⟨_, rfl, is.set to rfl⟩⟩
  | .move to operand =>
    match h : s.operand operand with
    | .term hash t => some ⟨(0, s.set to (.term hash t)), fun _ is => by
      have p := h ▸ is.operand operand
      exact ⟨_, by rw [step, show operand.value _ = _ from p], is.set to rfl⟩⟩
    | _ => none
  | .alu operator to operand =>
    match ha : s[to], hb : s.operand operand with
    | .term i a, .term j b => some ⟨(0, s.set to (.of (.binary operator a b) i j)), fun {_ _ c} _ is => by
      have p : c[to] = _ := (ha ▸ is to : (Known.term i a).Is _ _)
      have q : operand.value c = _ := (hb ▸ is.operand operand : (Known.term j b).Is _ _)
      exact ⟨_, by rw [step, p, q]; rfl, is.set to rfl⟩⟩
    | _, _ => none
  | .mask to bits =>
    match s[to].slice words with
    | some ⟨(index, mask), sliced⟩ => some ⟨(0, s.set to (.word index (mask &&& bits))), fun _ is => by
      have ⟨n, p, q⟩ := sliced (is to)
      exact ⟨_, by rw [step, p], is.set to ⟨_, rfl, by rw [UInt32.toUInt32_toUInt64, q, UInt32.and_assoc]⟩⟩⟩
    | none => none
  | .swap to bytes =>
    match ha : s[to] with
    | .term i (.load offset loaded) =>
      if h : loaded = bytes ∧ bytes ≤ 8 then some ⟨(0, s.set to (.of (.bigEndian offset bytes))), fun {_ _ c} _ is => by
        have p : c[to] = _ := (ha ▸ is to : (Known.term i _).Is _ _)
        exact ⟨_, by simp only [step, p, Term.value, h.1, swapped_littleEndian _ _ _ h.2], is.set to rfl⟩⟩
      else none
    | _ => none
  | .load to base offset bytes =>
    match ha : s[base] with
    | .data =>
      if h : offset + bytes ≤ policy.size then some ⟨(0, s.set to (.of (.load offset bytes))), fun {_ _ c} long is => by
        have p : c[base] = _ := (ha ▸ is base : Known.data.Is _ _)
        exact ⟨_, by simp only [step, p, Nat.zero_add, Nat.le_trans h long]; rfl, is.set to rfl⟩⟩
      else none
    | _ => none
  | _ => none

def Relation.onWord (relation : Relation) (word mask k : UInt32) (yes no : Diagram) : Build (Such fun x r =>
    r = if relation.holds (x word &&& mask).toUInt64 k.toUInt64 then yes.eval x else no.eval x) := do
  match (dependent := true) relation with
  | less =>
    let d ← ifBelow word mask k yes no (shared := false)
    return ⟨d, fun x => by simp only [d.2, holds, UInt32.toUInt64_lt, decide_eq_true_eq]⟩
  | lessOrEqual =>
    let d ← ifAtMost word mask k yes no (shared := false)
    return ⟨d, fun x => by simp only [d.2, holds, UInt32.toUInt64_le, decide_eq_true_eq]⟩
  | equal =>
    let upper ← ifAtMost word mask k yes no (shared := false)
    let d ← ifBelow word mask k no upper (shared := false)
    return ⟨d, fun x => by simp only [d.2, upper.2, holds, beq_iff_eq, UInt32.toUInt64_inj]; grind⟩

/-- A narrow test compares a word with a constant. A wide one is itself a word. -/
def Test.choose (test : Test) (a b : Known) (taken rest : Diagram) : Build { d : Diagram // ∀ {record earlier u v},
    a.Is ⟨policy, record, earlier⟩ u → b.Is ⟨policy, record, earlier⟩ v → ∃ m n, u = .number m ∧ v = .number n ∧
      d.eval (policy.input record) = (if test.passes m n then taken else rest).eval (policy.input record) } := do
  let yes := if test.negated then rest else taken
  let no := if test.negated then taken else rest
  match narrow : test.narrow, ha : a, hb : b with
  | true, _, .term _ (.const k) =>
    let some ⟨(word, mask), sliced⟩ := a.slice words | throw ()
    let d ← test.relation.onWord word mask k.toUInt32 yes no
    return ⟨d, fun p q => by
      have ⟨m, number, low⟩ := sliced p
      refine ⟨m, k, number, by subst hb; exact q, ?_⟩
      simp only [d.2, passes, narrow, low, if_true, yes, no]
      cases test.negated <;> cases test.relation.holds _ _ <;> rfl⟩
  | false, .term i left, .term j right =>
    let term := Term.compare test.relation left right
    let some ⟨word, same⟩ := words.find (term.hashFrom i j) term | throw ()
    let d ← ifBelow word.index word.mask 1 no yes (shared := false)
    return ⟨d, fun {record} _ _ _ p q => ⟨left.value record, right.value record, by subst ha; exact p, by subst hb; exact q, by
      simp only [d.2, word.is, same, term, Term.value, passes, narrow, yes, no, Bool.false_eq_true, if_false]
      rcases Bool.eq_false_or_eq_true (test.relation.holds (left.value record) (right.value record)) with h | h <;>
        cases test.negated <;> simp [h]⟩⟩
  | _, _, _ => throw ()

end Limen.Ebpf
