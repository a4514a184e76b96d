import Limen.Code.Ebpf.Explore
import Limen.Code.Ebpf.Flow
import Limen.Code.Ebpf.Guard
import Limen.Code.Tables.Check
import Limen.Spec.EbpfBytes

/-!
The checker for eBPF. A program is a prologue and then trees, each of which offers the least verdict
among some of the rules. Verdicts ascend, so the least offer is the first match.
-/
namespace Limen.Ebpf
open Tables (Plan)

/-- The compiler's account of a tree, which is not trusted. -/
structure Tree where
  stop : Nat
  plan : Plan

/-- No rule of the plan that holds has a verdict below `bound`. -/
def NoneBelow (rules : Array Rule) (x : Input) (bound : Nat) (plan : Plan) : Prop :=
  ∀ number rule, plan.Has number → rules[number]? = some rule → rule.condition.holds x → bound ≤ rule.verdict.toNat

theorem le_lowered {bound earlier r} : bound ≤ lowered earlier r ↔ bound ≤ earlier ∧ ∀ v ∈ r, bound ≤ UInt64.toNat v := by
  cases r <;> simp [lowered, Nat.le_min]

def lowerPlan {policy} (words : Words policy) (rules : Array Rule) : (plan : Plan) → Build { d : Diagram // ∀ record,
    ∀ bound ≤ policy.default.toNat,
      (∀ v ∈ d.eval (policy.input record), bound ≤ v.toNat) ↔ NoneBelow rules (policy.input record) bound plan }
  | .rule number => do
    if inside : number < rules.size then
      if h : rules[number].verdict = policy.default then return ⟨.empty, by grind [NoneBelow, Plan.Has]⟩
      else
        let d ← guard words rules[number].condition (.leaf rules[number].verdict.toUInt64)
        return ⟨d, fun record bound _ => by
          simp only [d.2, NoneBelow, Plan.Has]
          split <;> simp <;> grind⟩
    else return ⟨.empty, by grind [NoneBelow, Plan.Has]⟩
  | .merge left right => do
    let a ← lowerPlan words rules left
    let b ← lowerPlan words rules right
    let d ← Join.least.byRuns a b
    return ⟨d, fun record bound small => by
      have both : NoneBelow rules (policy.input record) bound (.merge left right) ↔
          NoneBelow rules (policy.input record) bound left ∧ NoneBelow rules (policy.input record) bound right := by
        simp only [NoneBelow, Plan.Has]; grind
      rw [both, ← a.2 record bound small, ← b.2 record bound small, d.2]
      cases a.1.eval _ <;> cases b.1.eval _ <;> simp [Join.apply, UInt64.le_iff_toNat_le]
      split <;> omega⟩

/-- The proof that was wanted, or a guess at input words on which it fails. -/
inductive Outcome (claim : Prop) where
  | proved (h : claim)
  | doubted (words : Array UInt32)

def compareTrees (a b : Diagram) (size : Nat) : Build (Outcome (∀ x, a.eval x = b.eval x)) := do
  let rough ← Join.differ.byRuns a b
  if h : rough.1.same .empty then return .proved fun x => by grind [rough.2 x, Join.apply]
  else
    modify fun store => { store with fuel := min store.fuel 10000000 }
    match ← contrast a b size fun words => if (Tables.endOf words a).same (Tables.endOf words b) then none else some words with
    | .equal h => return .proved h
    | .differs words => return .doubted words
    | .undecided => throw ()

def Stretch.Finishes {policy} (t : Stretch policy) (rules : Array Rule) (trees : List Tree) : Prop :=
  ∀ {record earlier c}, t.Begins record earlier → Between earlier c → ∃ verdict, run record t.program t.start c = .ok verdict ∧
    ∀ bound, bound ≤ verdict.toNat ↔ bound ≤ earlier ∧ ∀ tree ∈ trees, NoneBelow rules (policy.input record) bound tree.plan

def checkTrees {policy} (t : Stretch policy) (rules : Array Rule) (depth : Nat) :
    (trees : List Tree) → Build (Outcome (t.Finishes rules trees))
  | [] => throw ()
  | tree :: rest => do
    let isLast := rest matches []
    let own := { t with stop := tree.stop, isLast }
    let ⟨got, predicts⟩ ← own.lower depth
    let wanted ← lowerPlan t.words rules tree.plan
    match ← compareTrees got wanted policy.words.size with
    | .doubted words => return .doubted words
    | .proved equal =>
      have offers {record earlier} (begins : t.Begins record earlier) (bound) :
          bound ≤ lowered earlier (got.eval (policy.input record)) ↔
            bound ≤ earlier ∧ NoneBelow rules (policy.input record) bound tree.plan := by
        rw [le_lowered, equal]
        exact and_congr_right fun small => wanted.2 record bound (Nat.le_trans small begins.2.1)
      if last : isLast then
        return .proved fun begins between => by
          have ends := predicts begins between
          rw [Stretch.Ends, if_pos last] at ends
          have ⟨verdict, ran, least⟩ := ends
          exact ⟨verdict, ran, by simp [least, offers begins, show rest = [] by cases rest <;> simp_all [isLast]]⟩
      else
        match ← checkTrees { t with start := tree.stop, isFirst := false } rules depth rest with
        | .doubted words => return .doubted words
        | .proved later =>
          return .proved fun begins between => by
            have ends := predicts begins between
            rw [Stretch.Ends, if_neg last] at ends
            have ⟨c, between, ran⟩ := ends
            have ⟨verdict, finished, least⟩ :=
              later ⟨begins.1, Nat.le_trans (le_lowered.1 (Nat.le_refl _)).1 begins.2.1, by simp⟩ between
            exact ⟨verdict, ran.trans finished, by simp [least, offers begins, and_assoc]⟩

def ascends (default least : UInt32) : List Rule → Bool
  | [] => least ≤ default
  | rule :: rest => least ≤ rule.verdict && ascends default rule.verdict rest

theorem le_decide {default least rules} (h : ascends default least rules) (x) :
    least.toNat ≤ (Policy.decide ⟨rules, default⟩ x).toNat ∧ ∀ bound, bound ≤ (Policy.decide ⟨rules, default⟩ x).toNat ↔
      bound ≤ default.toNat ∧ ∀ rule ∈ rules, rule.condition.holds x → bound ≤ rule.verdict.toNat := by
  induction rules generalizing least with
  | nil => simpa [ascends, UInt32.le_iff_toNat_le] using h
  | cons rule rest ih =>
    simp only [ascends, Bool.and_eq_true, decide_eq_true_eq, UInt32.le_iff_toNat_le] at h
    have ⟨above, later⟩ := ih h.2
    refine ⟨by rw [decide_cons]; split <;> omega, fun bound => ?_⟩
    rw [List.forall_mem_cons, and_left_comm, ← later, decide_cons]
    clear ih later
    split <;> simp [*]
    omega

def markTrees (marks : Array Bool) : List Tree → Array Bool
  | [] => marks
  | tree :: rest => markTrees (tree.plan.mark marks) rest

def allMarked (marks : Array Bool) : Nat → Bool
  | 0 => true
  | number + 1 => marks.getD number false && allMarked marks number

theorem planned {trees count} (h : allMarked (markTrees (.replicate count false) trees) count) {number} (inside : number < count) :
    ∃ tree ∈ trees, tree.plan.Has number := by
  have all (marks count) (h : allMarked marks count) (inside : number < count) : marks[number]? = some true := by
    induction count <;> simp only [allMarked, Array.getD_eq_getD_getElem?] at h <;> grind
  have some (trees : List Tree) (marks) (h : (markTrees marks trees)[number]? = some true) :
      marks[number]? = some true ∨ ∃ tree ∈ trees, tree.plan.Has number := by
    induction trees generalizing marks <;> grind [markTrees, → Plan.has_of_marked]
  exact (some _ _ (all _ _ h inside)).resolve_left (by grind)

def checkProgram (policy : RecordPolicy) (program : Program) (trees : List Tree) (depth : Nat) : Build (Outcome
    (∀ record, runOn record program = .ok (if policy.size ≤ record.size then policy.verdict record else 0xffffffff))) := do
  let rules := policy.rules.foldl Array.push #[]
  if h : policy.size < 0x10000 ∧ isAt program 0 (prologue (.ofNat policy.size) policy.default.toUInt64) ∧
      ascends policy.default 0 policy.rules ∧ allMarked (markTrees (.replicate rules.size false) trees) rules.size then
    let whole : Stretch policy := ⟨program, .of policy, liveness program, waysIn program, 8, 0, true, false⟩
    match ← checkTrees whole rules depth trees with
    | .doubted words => return .doubted words
    | .proved finishes =>
      return .proved fun record => by
        have size : (UInt64.ofNat policy.size).toNat = policy.size := by simp; omega
        have ⟨c, between, ran⟩ := run_prologue h.2.1 (by rw [UInt64.lt_iff_toNat_lt, size]; exact h.1) record
        rw [ran, size]
        split
        · have ⟨verdict, finished, least⟩ := finishes (record := record) (c := c) ⟨‹_›, Nat.le_refl _, fun _ => rfl⟩ (by simpa using between)
          have same (bound) : bound ≤ verdict.toNat ↔ bound ≤ (policy.verdict record).toNat := by
            refine (least bound).trans (.trans (and_congr_right fun _ => ?_) ((le_decide h.2.2.1 _).2 bound).symm)
            have listed (rule) : rule ∈ policy.rules ↔ ∃ number : Nat, rules[number]? = some rule := by
              simp [rules, List.mem_iff_getElem?]
            refine ⟨fun below rule member => ?_, fun below _ _ number rule _ found => below rule ((listed _).2 ⟨_, found⟩)⟩
            have ⟨number, found⟩ := (listed _).1 member
            have ⟨tree, given, has⟩ := planned h.2.2.2 (Array.getElem?_eq_some_iff.1 found).1
            exact below tree given number rule has found
          exact finished.trans (congrArg _ (UInt32.toNat_inj.1
            (Nat.le_antisymm ((same _).1 (Nat.le_refl _)) ((same _).2 (Nat.le_refl _)))))
        · rfl
  else throw ()

inductive Answer where
  | accepted
  | undecodable (slot : Nat)
  /-- One tree seems to differ from its rules on these input words. -/
  | doubted (words : Array UInt32)
  | undecided

/-- `path` bounds the instructions on a path through one tree, and `depth` the tests on one through a diagram. -/
def check (policy : RecordPolicy) (bytes : Array UInt8) (trees : List Tree) (path depth : Nat) (fuel : UInt32) : Answer :=
  match decode bytes with
  | .error slot => .undecodable slot
  | .ok program =>
    match checkProgram policy program trees path (.new ⟨0, 0, false, 0⟩ depth fuel) with
    | .ok (.proved _) _ => .accepted
    | .ok (.doubted words) _ => .doubted words
    | .error .. => .undecided

theorem check_enforces {policy bytes trees path depth fuel} (h : check policy bytes trees path depth fuel = .accepted) :
    Enforces bytes policy := by
  unfold check at h
  repeat' split at h
  all_goals first | contradiction | exact ⟨_, ‹_›, ‹_›⟩

end Limen.Ebpf
