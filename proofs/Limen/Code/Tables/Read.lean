import Limen.Code.Diagram.Join
import Limen.Spec.Tables

/-! From cells to a diagram of the leaf that a walk reaches. -/
namespace Limen.Tables

@[inline] def leafOf (ref : UInt32) : Diagram := if ref = REF_NONE then .empty else .leaf ref.toUInt64

def found (ref : UInt32) : Option UInt64 := if ref = REF_NONE then none else some ref.toUInt64

@[simp] theorem eval_leafOf (x ref) : (leafOf ref).eval x = found ref := by grind [leafOf, found]

theorem found_inj {a b : UInt32} (h : found a = found b) : a = b := by grind [found, UInt32.toUInt64_inj]

theorem least_found (a b : UInt32) : Join.least.apply (found a) (found b) = found (min a b) := by
  have : min a b = if a ≤ b then a else b := rfl
  by_cases ha : a = REF_NONE <;> by_cases hb : b = REF_NONE <;>
    simp [found, Join.apply, ha, hb, UInt32.toUInt64_le] <;> grind

theorem walk_stopped {cells words ref} (h : ¬ref < REF_NAMES) (steps) : walk cells words ref steps = ref := by
  cases steps <;> simp [walk, h]

/-- Where a walk that has `reached` a reference ends, for one name. -/
def finish (cells : Cells) (named : Bool) (x : Input) (reached : UInt32) : UInt32 :=
  if named ∧ REF_NAMES ≤ reached ∧ reached < REF_LEAF then walk cells x (reached - REF_NAMES) MAX_DEPTH else reached

/-- A `named` walk may come to `REF_NAMES`, and until then its words may hold any name. -/
def Agree (named : Bool) (words x : Input) : Prop := ∀ index, (named → index ≠ WORD_NAME) → words index = x index

def Ends (cells : Cells) (named : Bool) (words x : Input) (ref : UInt32) (height : Nat) (d : Diagram) : Prop :=
  ∀ steps ≥ height, let leaf := finish cells named x (walk cells words ref steps); REF_LEAF ≤ leaf ∧ d.eval x = found leaf

structure Walked (cells : Cells) where
  ref : UInt32
  named : Bool
  height : Nat
  diagram : Diagram
  ends : ∀ {words x}, Agree named words x → Ends cells named words x ref height diagram

/-- Keeps what has been read from each cell. -/
abbrev Reader (cells : Cells) := StateT (Array (Option (Walked cells))) Build

abbrev Reading (cells : Cells) (named : Bool) (ref : UInt32) := { w : Walked cells // w.named = named ∧ w.ref = ref }

@[inline] def ascends (cells : Cells) (node : UInt32) : Bool :=
  cells.word node 1 ≤ cells.word node 2 && cells.word node 2 ≤ cells.word node 3 &&
  cells.word node 3 ≤ cells.word node 4 && cells.word node 4 ≤ cells.word node 5 &&
  cells.word node 5 ≤ cells.word node 6 && cells.word node 6 ≤ cells.word node 7

theorem way_le {cells node} (h : ascends cells node) (value) {n} (small : n < 7) :
    way cells node value ≤ n ↔ value ≤ cells.word node (n + 1) := by
  have : n = 0 ∨ n = 1 ∨ n = 2 ∨ n = 3 ∨ n = 4 ∨ n = 5 ∨ n = 6 := by omega
  simp only [ascends, way, List.countP_cons, List.countP_nil, Bool.and_eq_true, decide_eq_true_eq,
    UInt32.le_iff_toNat_le, UInt32.lt_iff_toNat_lt] at *
  grind (splits := 30)

/-- The ways out of a node, from the `n`th on. -/
@[specialize] def readWays {cells : Cells} {named : Bool} (read : (ref : UInt32) → Reader cells (Reading cells named ref))
    (node word : UInt32) (sorted : ascends cells node) (fixed : named → word ≠ WORD_NAME) (n : Nat) :
    Reader cells { r : Nat × Diagram // ∀ {words x}, Agree named words x →
      let way := way cells node (words word &&& cells.word node 0)
      n ≤ way → Ends cells named words x (cells.word node (8 + way)) r.1 r.2 } := do
  let ⟨next, isNamed, isRef⟩ ← read (cells.word node (8 + n))
  have ends {words x} (agree : Agree named words x) := isNamed ▸ isRef ▸ next.ends (isNamed ▸ agree)
  if last : 7 ≤ n ∨ cells.word node 0 ≤ cells.word node (n + 1) then
    return ⟨(next.height, next.diagram), by
      intro words x agree way _
      have : way ≤ 7 := List.countP_le_length
      have (small : n < 7) : way ≤ n := (way_le sorted _ small).2 (UInt32.le_trans UInt32.and_le_right (by grind))
      exact (show n = way by omega) ▸ ends agree⟩
  else
    let ⟨(height, rest), further⟩ ← readWays read node word sorted fixed (n + 1)
    let d ← ifAtMost word (cells.word node 0) (cells.word node (n + 1)) next.diagram rest (shared := false)
    return ⟨(max height next.height, d), by
      intro words x agree way _ steps enough
      have bounded : way ≤ n ↔ _ := way_le sorted _ (by omega)
      simp only [d.2, ← agree word fixed, ← bounded]
      split
      · exact (show n = way by omega) ▸ ends agree steps (by omega)
      · exact further agree (by omega) steps (by omega)⟩
termination_by 7 - n

/--
Fails on tables that the compiler would never write, whatever they mean. `parent` is the word and the mask of the node
that led here, or 0. A node with the same ones is part of a wide branch, which nothing else leads to, so it is not kept.
-/
def read (cells : Cells) (depth : Nat) (named : Bool) (parent : UInt64) (ref : UInt32) : Reader cells (Reading cells named ref) := do
  if leaf : REF_LEAF ≤ ref then
    return ⟨⟨ref, named, 0, leafOf ref, fun _ _ _ => by
      rw [walk_stopped (by grind)]; simp only [eval_leafOf]; grind [finish]⟩, rfl, rfl⟩
  else
  let depth + 1 := depth | throw ()
  if names : REF_NAMES ≤ ref then
    let ⟨inner, isPlain, isRef⟩ ← read cells depth false 0 (ref - REF_NAMES)
    if h : named ∧ inner.height ≤ MAX_DEPTH then
      return ⟨⟨ref, named, 0, inner.diagram, fun {_ x} _ _ _ => by
        have := inner.ends (x := x) (fun _ _ => rfl) _ h.2
        rw [walk_stopped (by grind)]; grind [finish]⟩, rfl, rfl⟩
    else throw ()
  else
  if let some known := (← get).getD (cellOf ref).toNat none then
    if h : known.named = named ∧ known.ref = ref then return ⟨known, h⟩
  if h : cells.has (cellOf ref) ∧ ascends cells (cellOf ref) ∧ (named → wordOf ref ≠ WORD_NAME) then
    spend
    let test := (wordOf ref).toUInt64 <<< 32 ||| (cells.word (cellOf ref) 0).toUInt64
    let ⟨(height, d), ends⟩ ← readWays (read cells depth named test) (cellOf ref) (wordOf ref) h.2.1 h.2.2 0
    let walked : Walked cells := ⟨ref, named, height + 1, d, fun agree steps enough => by
      obtain ⟨steps, rfl⟩ : ∃ fewer, steps = fewer + 1 := ⟨steps - 1, by omega⟩
      rw [walk, if_pos (by grind), follow, if_pos h.1]
      exact ends agree (Nat.zero_le _) steps (by omega)⟩
    modify fun known => if test == parent then known else known.setIfInBounds (cellOf ref).toNat walked
    return ⟨walked, rfl, rfl⟩
  else throw ()

def readRoot (cells : Cells) (named : Bool) (root : UInt32) :
    Build { d : Diagram // ∀ {words x}, Agree named words x → Ends cells named words x root MAX_DEPTH d } := do
  let (⟨walked, isNamed, isRef⟩, _) ← read cells (2 * MAX_DEPTH + 1) named 0 root (.replicate (cells.size / 16) none)
  if h : walked.height ≤ MAX_DEPTH then
    return ⟨walked.diagram, by subst isNamed isRef; exact fun agree steps _ => walked.ends agree steps (by omega)⟩
  else throw ()

end Limen.Tables
