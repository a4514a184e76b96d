import Limen.Code.Ebpf.Idioms
import Limen.Code.Ebpf.Symbolic

/-! From one tree of a program to a diagram of the verdict that it offers. -/
namespace Limen.Ebpf

/-- The instructions from `start` until `stop`, or for the last tree until `exit`. -/
structure Stretch (policy : RecordPolicy) where
  program : Program
  words : Words policy
  (live ways : Array UInt32)
  (start stop : Nat)
  (isFirst isLast : Bool)

/-- The least verdict, after a tree has had its say. -/
def lowered (earlier : Nat) : Option UInt64 → Nat
  | none => earlier
  | some verdict => min earlier verdict.toNat

variable {policy : RecordPolicy} (t : Stretch policy)

def Stretch.Begins (record : Record) (earlier : Nat) : Prop :=
  policy.size ≤ record.size ∧ earlier ≤ policy.default.toNat ∧ (t.isFirst → earlier = policy.default.toNat)

def Stretch.Ends (record : Record) (least : Nat) (result : Except Fault UInt32) : Prop :=
  if t.isLast then ∃ verdict, result = .ok verdict ∧ verdict.toNat = least
  else ∃ c, Between least c ∧ result = run record t.program t.stop c

def Stretch.Predicts (pc : Nat) (s : Symbolic) (d : Diagram) : Prop :=
  ∀ {record earlier c}, t.Begins record earlier → s.Is ⟨policy, record, earlier⟩ c →
    t.Ends record (lowered earlier (d.eval (policy.input record))) (run record t.program pc c)

def Symbolic.between (least : UInt64) : Symbolic := ((Vector.replicate 10 .nothing).set 0 (.least least)).set 1 .data

theorem Symbolic.is_between {w : World} {least : UInt64} {c} (h : Between (min w.earlier least.toNat) c) :
    (between least).Is w c := fun ⟨r, _⟩ => by
  match r with
  | 0 => exact h.2
  | 1 => exact h.1
  | r + 2 => simp [between, Known.Is]

/-- The default is no verdict at all. -/
@[inline] def offer (default : UInt32) (verdict : UInt64) : Diagram := if verdict = default.toUInt64 then .empty else .leaf verdict

theorem lowered_offer {default : UInt32} {earlier} (h : earlier ≤ default.toNat) (verdict x) :
    lowered earlier ((offer default verdict).eval x) = min earlier verdict.toNat := by
  unfold offer
  split <;> simp [lowered, *]

/-- The first tree has nothing to compare with, so it may just set `r0`. -/
def Stretch.leaf (known : Known) : Build { d : Diagram // ∀ {record earlier value}, t.Begins record earlier →
    known.Is ⟨policy, record, earlier⟩ value → ∃ n, value = .number n ∧ n.toNat = lowered earlier (d.eval (policy.input record)) } := do
  match (dependent := true) known with
  | .least verdict => return ⟨offer policy.default verdict, fun begins is => by rw [lowered_offer begins.2.1]; exact is⟩
  | .term _ (.const verdict) =>
    if h : t.isFirst ∧ verdict ≤ policy.default.toUInt64 then
      return ⟨offer policy.default verdict, fun begins is => ⟨verdict, is, by
        have : verdict.toNat ≤ policy.default.toNat := by simpa [UInt64.le_iff_toNat_le] using h.2
        rw [lowered_offer begins.2.1, begins.2.2 h.1]; omega⟩⟩
    else throw ()
  | _ => throw ()

/-- What is known after `takeLeast`, if that is what comes next. -/
def Stretch.afterLeast (pc : Nat) (s : Symbolic) : Option { after : Symbolic // ∀ {d}, t.Predicts (pc + 5) after d → t.Predicts pc s d } :=
  match h0 : s[0], h1 : s[1], h2 : s[2] with
  | .least old, .data, .term _ (.const new) =>
    if h : new < 0x100000000 ∧ isAt t.program pc takeLeast then
      some ⟨.between (if old ≤ new then old else new), fun later record earlier c begins is => by
        have ⟨m, held, least⟩ : (Known.least old).Is _ c[0] := h0 ▸ is 0
        have data : Known.data.Is _ c[1] := h1 ▸ is 1
        have leaf : (Known.term _ _).Is _ c[2] := h2 ▸ is 2
        have := policy.default.toNat_lt
        have := begins.2.1
        have ⟨c', between, ran⟩ := run_takeLeast (n := new) h.2 record ⟨data, m, held, rfl⟩ leaf
          ⟨by simp only at least; omega, UInt64.lt_iff_toNat_lt.1 h.1⟩
        refine ran ▸ later begins (Symbolic.is_between ?_)
        have : min earlier (if old ≤ new then old else new).toNat = min m.toNat new.toNat := by
          simp only [UInt64.le_iff_toNat_le] at least ⊢; split <;> omega
        exact this ▸ between⟩
    else none
  | _, _, _ => none

structure Visit where
  pc : Nat
  state : Symbolic
  diagram : Diagram
  predicts : t.Predicts pc state diagram

/-- Keeps the latest visit to each place where paths meet. -/
abbrev Explore := StateT (Array (Option (Visit t))) Build

@[inline] def Stretch.follow (next : (pc : Nat) → (s : Symbolic) → Explore t { d // t.Predicts pc s d })
    (pc : Nat) (s : Symbolic) : Explore t { d // t.Predicts pc s d } := do
  if inside : pc < t.program.size then
    match h : t.program[pc] with
    | .exit =>
      if last : t.isLast then
        let d ← t.leaf s[0]
        return ⟨d, fun {record earlier c} begins is => by
          have ⟨n, held, least⟩ := d.2 begins (value := c[0]) (is 0)
          have : lowered earlier (d.1.eval (policy.input record)) ≤ earlier := by unfold lowered; split <;> omega
          have := policy.default.toNat_lt
          have := begins.2.1
          rw [Ends, if_pos last, run_step inside, h, step, held]
          exact ⟨_, rfl, by rw [UInt64.toNat_toUInt32]; omega⟩⟩
      else throw ()
    | .jump test left right skip =>
      let taken ← next (pc + 1 + skip) s
      let rest ← next (pc + 1) s
      let d ← test.choose t.words s[left] (s.operand right) taken rest
      return ⟨d, fun begins is => by
        have ⟨m, n, p, q, chosen⟩ := d.2 (is left) (is.operand right)
        simp only [chosen, run_step inside, h, step, p, q]
        split
        · exact taken.2 begins is
        · exact rest.2 begins is⟩
    | _ =>
      if let some after := if t.program[pc] matches .alu .subtract .. then t.afterLeast pc s else none then
        let d ← next (pc + 5) after
        return ⟨d, after.2 d.2⟩
      let some ⟨(skip, after), steps⟩ := s.advance t.words t.program[pc] | throw ()
      let d ← next (pc + 1 + skip) after
      return ⟨d, fun begins is => by
        have ⟨_, stepped, is⟩ := steps begins.1 is
        rw [run_step inside, stepped]
        exact d.2 begins is⟩
  else throw ()

def Stretch.explore (depth pc : Nat) (s : Symbolic) : Explore t { d // t.Predicts pc s d } := do
  let depth + 1 := depth | throw ()
  spend
  if h : pc = t.stop ∧ ¬t.isLast then
    match data : s[1] with
    | .data =>
      let d ← t.leaf s[0]
      return ⟨d, fun {_ _ c} begins is => by
        rw [Ends, if_neg h.2, h.1]
        exact ⟨c, ⟨(data ▸ is 1 : Known.data.Is _ c[1]), d.2 begins (is 0)⟩, rfl⟩⟩
    | _ => throw ()
  else if t.ways.getD pc 0 < 2 then t.follow (explore depth) pc s
  else
    let kept := s.only (t.live.getD pc 0) 10 (Nat.le_refl _)
    if let some visit := (← get).getD (pc - t.start) none then
      if h : visit.pc = pc ∧ visit.state.same kept 10 (Nat.le_refl _) then
        return ⟨visit.diagram, fun begins is => h.1 ▸ visit.predicts begins ((kept.2 is).of_same h.2)⟩
    let d ← t.follow (explore depth) pc kept
    modify (·.setIfInBounds (pc - t.start) (some ⟨pc, kept, d, d.2⟩))
    return ⟨d, fun begins is => d.2 begins (kept.2 is)⟩

def Stretch.lower (depth : Nat) : Build { d : Diagram // ∀ {record earlier c}, t.Begins record earlier → Between earlier c →
    t.Ends record (lowered earlier (d.eval (policy.input record))) (run record t.program t.start c) } := do
  let (d, _) ← t.explore depth t.start (.between policy.default.toUInt64) (.replicate (t.stop - t.start) none)
  return ⟨d, fun begins between => d.2 begins (Symbolic.is_between (by simpa [Nat.min_eq_left begins.2.1] using between))⟩

end Limen.Ebpf
