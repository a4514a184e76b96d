import Limen.Code.Diagram.Difference
import Limen.Code.Tables.Least

/-! The checker for the network datapath's tables. -/
namespace Limen.Tables

/-- How the compiler made a root. `late` has a bit for each word that the root tests after the others. -/
structure RootPlan where
  merges : Plan
  late : UInt32

/-- `List.map` would need Lean's compiled library. -/
def mergesOf : List RootPlan → List Plan
  | [] => []
  | plan :: rest => plan.merges :: mergesOf rest

inductive Claim where
  | enforce (layer : UInt32) (toDevice : Bool) (rules : List Rule) (plans : List RootPlan)
  | classify (field : Nat) (policy : Policy)

def Claim.Holds (cells : Cells) : Claim → Prop
  | enforce layer toDevice rules _ => Enforce cells layer toDevice rules
  | classify field policy => Classify cells field policy

/-- A check that returns this succeeds only with a proof. -/
abbrev Proof (claim : Prop) := { _u : Unit // claim }

/-- Like `eval`, but boxes nothing. It only spares a longer search, so nothing is proved of it. -/
def endOf (words : Array UInt32) : Diagram → Diagram
  | .node _ _ word mask bound below above =>
    if Input.of words word &&& mask < bound then endOf words below else endOf words above
  | other => other

def requireEqual (a b : Diagram) : Build (Proof (∀ x, a.eval x = b.eval x)) := do
  let rough ← Join.differ.byRuns a b
  if h : rough.1.same .empty then return ⟨(), fun x => by grind [rough.2 x, Join.apply]⟩
  else
    -- Either they differ, or only on paths that no input takes. Finding out which must not take all memory.
    let fuel := (← get).fuel
    modify ({ · with fuel := min fuel 10000000 })
    let .equal h ← contrast a b 32 fun words => if (endOf words a).same (endOf words b) then none else some ()
      | throw ()
    modify ({ · with fuel })
    return ⟨(), h⟩

/-- Empties the tables after work that made many nodes, so that large roots do not add up. -/
@[inline] def tidily {α} (work : Build α) : Build α := do
  let before := (← get).serial
  let result ← work
  modify fun store => if store.serial - before > 100000 then store.emptied store.order else store
  return result

/-- Diagrams in different orders do not mix, so another order gets tables of its own. -/
def inOrder (late : UInt32) : Build Unit :=
  modify fun store => if store.order.late == late then store else store.emptied { store.order with late }

def checkRoots (cells : Cells) (rules : Array Rule) :
    (roots : List UInt32) → (plans : List RootPlan) → Build (Proof (AllFollow cells rules roots (mergesOf plans)))
  | [], [] => return ⟨(), trivial⟩
  | root :: roots, plan :: plans => do
    inOrder plan.late
    let wanted ← tidily (plan.merges.lower rules)
    let got ← readRoot cells true root
    let equal ← tidily (requireEqual got wanted)
    let rest ← checkRoots cells rules roots plans
    return ⟨(), fun agree => found_inj (by rw [← (got.2 agree _ (Nat.le_refl _)).2, equal.2, wanted.2]), rest.2⟩
  | _, _ => throw ()

def checkRules (cells : Cells) (layer : UInt32) (rules : Array Rule) (marks : Array Bool) : Nat → Bool
  | 0 => true
  | number + 1 =>
    marks.getD number false && rules[number]?.all (hasAction cells layer number) && checkRules cells layer rules marks number

theorem of_checkRules {cells layer rules marks count} (h : checkRules cells layer rules marks count) :
    ∀ number < count, marks[number]? = some true ∧ rules[number]?.all (hasAction cells layer number) := by
  induction count <;> simp only [checkRules, Array.getD_eq_getD_getElem?] at * <;> grind

def Claim.check (cells : Cells) : (claim : Claim) → Build (Proof (claim.Holds cells))
  | enforce layer toDevice list plans => do
    let rules := list.foldl Array.push #[]
    if h : rules.size < 0x800000 ∧ layer < 4 ∧ checkRules cells layer rules (markAll (mergesOf plans) rules.size) rules.size then
      let follow ← checkRoots cells rules (roots cells layer toDevice) plans
      return ⟨(), by
        simpa [Holds, rules] using Tables.enforce h.1 follow.2 fun number rule listed =>
          have ⟨marked, acts⟩ := of_checkRules h.2.2 number (by grind)
          ⟨has_of_marked marked, by simpa [listed] using acts⟩⟩
    else throw ()
  | classify field policy => do
    inOrder 0
    let wanted ← tidily policy.lower
    let got ← readRoot cells false (cells.word 0 field)
    let total ← tidily (Join.first.of got (.leaf (REF_NONE).toUInt64))
    let equal ← requireEqual total wanted
    return ⟨(), fun x => by
      have := equal.2 x
      simp only [total.2, wanted.2, (got.2 (x := x) (fun _ _ => rfl) _ (Nat.le_refl _)).2, finish, found] at this
      grind [Join.apply, UInt32.toUInt64_inj]⟩

def checkAll (cells : Cells) : (claims : List Claim) → Build (Proof (∀ claim ∈ claims, claim.Holds cells))
  | [] => return ⟨(), by simp⟩
  | claim :: rest => do
    let first ← claim.check cells
    let rest ← checkAll cells rest
    return ⟨(), List.forall_mem_cons.2 ⟨first.2, rest.2⟩⟩

/-- The store may be left from any earlier check. -/
def check (cells : Cells) (claims : List Claim) (store : Store) : Bool × Store :=
  match checkAll cells claims store with
  | .ok _ store => (true, store)
  | .error _ store => (false, store)

theorem check_holds {cells claims store} (h : (check cells claims store).1) : ∀ claim ∈ claims, claim.Holds cells := by
  unfold check at h
  split at h
  · exact Subtype.property ‹_›
  · contradiction

end Limen.Tables
