import Limen.Code.Tables.Plan

/-! The least leaf, over all roots and names, is that of the first rule that matches. -/
namespace Limen.Tables

/-- For each name, the walk from the root ends at the least leaf of the plan's rules. -/
def Follows (cells : Cells) (rules : Array Rule) (root : UInt32) (plan : Plan) : Prop :=
  ∀ {words x}, Agree true words x → finish cells true x (walk cells words root MAX_DEPTH) = plan.leaf rules x

/-- `least` is the least of `before` and of `leaf` for each name, and only the name has changed. -/
def Search.After (search : Search) (words : Input) (before : UInt32) (bounds : UInt32 → Prop) : Prop :=
  withName search.words = withName words ∧ ∀ bound, bound ≤ search.least ↔ bound ≤ before ∧ bounds bound

theorem withName_twice (words name) : withName (withName words name) = withName words := by
  funext _ _; grind [withName]

theorem walkRoot_after {cells rules root plan names} (h : Follows cells rules root plan) (some : names ≠ []) (search) :
    (walkRoot cells names search root).After search.words search.least
      fun bound => ∀ name ∈ names, bound ≤ plan.leaf rules (withName search.words name) := by
  have each (name) := @h search.words (withName search.words name) (by grind [Agree, withName])
  simp only [← each, walkRoot, finish, true_and]
  generalize walk cells search.words root MAX_DEPTH = reached
  split
  · clear each some
    induction names generalizing search with
    | nil => simp [Search.After]
    | cons name rest ih =>
      have := ih ⟨withName search.words name,
        min search.least (walk cells (withName search.words name) (reached - REF_NAMES) MAX_DEPTH)⟩
      simpa [Search.After, withName_twice, le_min_iff, and_assoc] using this
  · obtain ⟨name, listed⟩ := List.exists_mem_of_ne_nil _ some
    exact ⟨rfl, fun bound => by simp only [le_min_iff]; grind⟩

def AllFollow (cells : Cells) (rules : Array Rule) : List UInt32 → List Plan → Prop
  | [], [] => True
  | root :: roots, plan :: plans => Follows cells rules root plan ∧ AllFollow cells rules roots plans
  | _, _ => False

theorem le_least {cells rules roots plans names} (h : AllFollow cells rules roots plans) (some : names ≠ [])
    (search : Search) (bound) : bound ≤ (roots.foldl (walkRoot cells names) search).least ↔
      bound ≤ search.least ∧ ∀ plan ∈ plans, ∀ name ∈ names, bound ≤ plan.leaf rules (withName search.words name) := by
  fun_induction AllFollow cells rules roots plans generalizing search with
  | case1 => simp
  | case2 root roots plan plans ih =>
    have ⟨words, least⟩ := walkRoot_after h.1 some search
    simp [ih h.2, words, least, and_assoc]
  | case3 => contradiction

def Decision.leaf : Option Decision → Nat
  | some decision => 2 ^ 31 + 2 * decision.rule + decision.unreadable.toNat
  | none => 2 ^ 32 - 1

theorem firstMatch_rule {words names number rules decision} (h : firstMatch words names number rules = some decision) :
    ∃ i rule, rules[i]? = some rule ∧ decision.rule = number + i ∧ decision.allows = (rule.allows && !decision.unreadable) := by
  fun_induction firstMatch words names number rules with
  | case1 => contradiction
  | case2 _ rule | case3 _ rule => exact ⟨0, rule, by grind⟩
  | case4 _ _ _ _ _ ih => have ⟨i, rule, _⟩ := ih h; exact ⟨i + 1, rule, by grind⟩

theorem Rule.toNat_leaf (rule : Rule) {number} (small : number < 2 ^ 23) (x) : (rule.leaf number x).toNat =
    if rule.holds.holds x then 2 ^ 31 + 2 * number else if rule.mayHold.holds x then 2 ^ 31 + 2 * number + 1
    else 2 ^ 32 - 1 := by
  unfold leaf
  repeat' split
  all_goals simp <;> omega

theorem le_firstMatch (words names) (rules : List Rule) (number) (small : number + rules.length < 2 ^ 23) (bound : UInt32) :
    bound.toNat ≤ Decision.leaf (firstMatch words names number rules) ↔
      ∀ entry ∈ rules.zipIdx number, ∀ name ∈ names, bound ≤ entry.1.leaf entry.2 (withName words name) := by
  have := bound.toNat_lt
  induction rules generalizing number with
  | nil => simp [firstMatch, Decision.leaf]; omega
  | cons rule rest ih =>
    have later : 2 ^ 31 + 2 * number + 2 ≤ Decision.leaf (firstMatch words names (number + 1) rest) := by
      cases h : firstMatch words names (number + 1) rest
      · grind [Decision.leaf]
      · have := firstMatch_rule h; grind [Decision.leaf]
    rw [List.zipIdx_cons, List.forall_mem_cons, ← propext (ih (number + 1) (by grind))]
    simp only [UInt32.le_iff_toNat_le, rule.toNat_leaf (show number < 2 ^ 23 by omega), firstMatch, List.any_eq_true,
      Function.comp]
    generalize firstMatch words names (number + 1) rest = other at later
    clear ih
    repeat' split
    all_goals grind [Decision.leaf]

def hasAction (cells : Cells) (layer : UInt32) (number : Nat) (rule : Rule) : Bool :=
  let cell := ruleCell cells layer number
  cells.has cell && (cells.word cell 0 &&& 1 != 0) == rule.allows

theorem enforce {cells layer toDevice plans} {rules : Array Rule} (small : rules.size < 2 ^ 23)
    (follow : AllFollow cells rules (roots cells layer toDevice) plans)
    (each : ∀ number rule, rules[number]? = some rule → (∃ plan ∈ plans, plan.Has number) ∧ hasAction cells layer number rule) :
    Enforce cells layer toDevice rules.toList := by
  intro words names some
  have least := le_least follow some ⟨words, REF_NONE⟩
  simp only [decide]
  generalize (List.foldl (walkRoot cells names) _ _).least = reached at least
  have same (bound : UInt32) : bound ≤ reached ↔ bound.toNat ≤ Decision.leaf (firstMatch words names 0 rules.toList) := by
    rw [least, le_firstMatch _ _ _ _ (by simpa using small)]
    simp only [Plan.le_leaf, List.mem_zipIdx_iff_getElem?, Array.getElem?_toList, Prod.forall]
    exact ⟨fun h rule number listed name named =>
      have ⟨plan, planned, has⟩ := (each number rule listed).1; h.2 plan planned name named number rule has listed,
      fun h => ⟨by grind, fun _ _ name named number rule _ listed => h rule number listed name named⟩⟩
  have exact (fits : Decision.leaf (firstMatch words names 0 rules.toList) < 2 ^ 32) :
      reached.toNat = Decision.leaf (firstMatch words names 0 rules.toList) := by
    have := (same reached).1 (UInt32.le_refl _)
    have := (same (.ofNat (Decision.leaf (firstMatch words names 0 rules.toList)))).2
    simp [UInt32.le_iff_toNat_le, Nat.mod_eq_of_lt fits] at this
    omega
  cases first : firstMatch words names 0 rules.toList with
  | none => simp [UInt32.toNat_sub, exact (by simp [first, Decision.leaf]), first, Decision.leaf]
  | some decision =>
    obtain ⟨number, rule, listed, isRule, allows⟩ := firstMatch_rule first
    have inside : number < rules.size := by grind
    have action := (each number rule (by simpa using listed)).2
    have := decision.unreadable.toNat_le
    simp only [first, Decision.leaf] at exact
    have leaf : (reached - REF_LEAF).toNat = 2 * number + decision.unreadable.toNat := by
      simp [UInt32.toNat_sub, exact (by omega)]; omega
    rw [leaf, show (2 * number + decision.unreadable.toNat) / 2 = number by omega]
    clear least same exact each leaf first
    obtain ⟨_, _ | _, _⟩ := decision <;> simp_all [hasAction] <;> omega

end Limen.Tables
