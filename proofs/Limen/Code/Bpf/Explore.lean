import Limen.Code.Bpf.Symbolic
import Limen.Code.Diagram.Pile

/-! From a program to a diagram of what it returns. Each jump is explored once for each state that reaches it. -/
namespace Limen.Bpf
open Diagram

/-- The leaf for a result that is not known, or that no rule gives. No verdict is this large. -/
@[inline] def stray : Diagram := leaf 0x100000000

theorem stray_ne (x) (k : UInt32) : stray.eval x ≠ some k.toUInt64 := by
  have := k.toNat_lt
  simp [stray, ← UInt64.toNat_inj]
  omega

abbrev Returned (value : Value) :=
  Such fun x r => r.isSome ∧ ∀ n k : UInt32, value.Is x n → r = some k.toUInt64 → n = k

/-- A value that depends on the input is worth telling apart only where it is some rule's verdict. -/
def Value.among (value : Value) : (verdicts : List UInt32) → Returned value → Build (Returned value)
  | [], sofar => return sofar
  | verdict :: rest, ⟨sofar, h⟩ => do
    spend
    let some equal ← Comparison.eq.onValues value (.constant verdict) (leaf verdict.toUInt64) | return ⟨sofar, h⟩
    let more ← Join.first.of equal sofar
    value.among rest ⟨more, fun x => by
      refine ⟨by simp [more.2, Join.apply, (h x).1], fun n k p => ?_⟩
      have := (h x).2 n k p
      simp only [more.2, Join.apply, equal.2 p rfl, Comparison.holds]
      by_cases n = verdict <;> simp_all [UInt32.toUInt64_inj]⟩

def Value.returned (verdicts : List UInt32) : (value : Value) → Build (Returned value)
  | constant k => return ⟨leaf k.toUInt64, by simp +contextual [Is, UInt32.toUInt64_inj]⟩
  | value => value.among verdicts ⟨stray, fun x => ⟨rfl, fun _ k _ h => absurd h (stray_ne x k)⟩⟩

def Predicts (program : Program) (pc : Nat) (s : Symbolic) (pile : Pile) : Prop :=
  ∀ x, (pile.eval .first x).isSome ∧
    ∀ c (k : UInt32), s.Is x c → pile.eval .first x = some k.toUInt64 → run (data := call x) program pc c = .ok k

@[inline] def lost {program pc s} : { pile // Predicts program pc s pile } :=
  ⟨.bottom stray, fun x => ⟨rfl, fun _ k _ h => absurd h (stray_ne x k)⟩⟩

structure Visit (program : Program) where
  pc : Nat
  state : Symbolic
  pile : Pile
  predicts : Predicts program pc state pile

/-- Keeps the visits to each instruction. -/
abbrev Explore (program : Program) := StateT (Array (List (Visit program))) Build

def revisit {program} (pc : Nat) (s : Symbolic) :
    List (Visit program) → Build (Option { pile // Predicts program pc s pile })
  | [] => return none
  | visit :: rest => do
    spend
    if h : visit.pc = pc ∧ visit.state.same s then
      return some ⟨visit.pile, fun x =>
        ⟨(visit.predicts x).1, fun c k p => h.1 ▸ (visit.predicts x).2 c k (p.of_same h.2)⟩⟩
    else revisit pc s rest

/-- A run of failing jumps is a list of rules, and is joined like one. -/
def Comparison.pile (comparison : Comparison) (a b : Value) (yes : Diagram) (no : Pile) (total : ∀ x, (yes.eval x).isSome) :
    Build (Option { p : Pile // ∀ x, ∃ first : Option UInt64, p.eval .first x = first.or (no.eval .first x) ∧
      ∀ {m n}, a.Is x m → b.Is x n → first = if comparison.holds m n then yes.eval x else none }) := do
  match (dependent := true) a, b with
  | .masked word mask, .constant k =>
    let value x := if comparison.holds (x word &&& mask) k then yes.eval x else none
    let pile ← no.cover value word (if comparison matches .set then mask &&& k else mask) k fun otherwise => do
      let d ← comparison.onWord word mask k yes otherwise
      return ⟨d, fun x => by simp only [d.2, value]; split <;> simp [Option.or_of_isSome, total]⟩
    return some ⟨pile, fun x => ⟨_, pile.2 x, by rintro _ _ rfl rfl; rfl⟩⟩
  | a, b =>
    let some guarded ← comparison.onValues a b yes | return none
    let pile ← no.push .first 0 guarded
    return some ⟨pile, fun x => ⟨_, pile.2 x, guarded.2⟩⟩

def fork {program : Program} {pc : Nat} {inside : pc < program.size} {yes no : UInt8} (comparison operand) (s : Symbolic)
    (h : program[pc] = .jump comparison operand yes no)
    (taken : { pile // Predicts program (pc + 1 + yes.toNat) s pile })
    (rest : { pile // Predicts program (pc + 1 + no.toNat) s pile }) :
    Build { pile // Predicts program pc s pile } := do
  let whole ← taken.1.collapse .first
  let some pile ← comparison.pile s.a (s.operand operand) whole rest (fun x => whole.2 x ▸ (taken.2 x).1) | return lost
  return ⟨pile, fun x => have ⟨_, piled, guarded⟩ := pile.2 x; ⟨by simp [piled, (rest.2 x).1], fun c k p => by
    have := (taken.2 x).1
    have := (taken.2 x).2 c k p
    have := (rest.2 x).2 c k p
    rw [piled, guarded p.1 (p.operand _), whole.2, run.eq_def (data := call x), dif_pos inside, h]
    clear piled guarded
    cases holds : comparison.holds c.a (c.operand operand) <;> simp_all [step, Option.or_of_isSome]⟩⟩

def explore (program : Program) (verdicts : List UInt32) (live : Array UInt32) (depth pc : Nat) (s : Symbolic) :
    Explore program { pile // Predicts program pc s pile } := do
  let depth + 1 := depth | return lost
  spend
  if inside : pc < program.size then
    match h : program[pc] with
    | .jump comparison operand yes no =>
      let kept := s.only (live.getD pc 0)
      let pile ← match ← revisit pc kept ((← get).getD pc []) with
        | some pile => pure pile
        | none => do
          let taken ← explore program verdicts live depth (pc + 1 + yes.toNat) kept
          let rest ← explore program verdicts live depth (pc + 1 + no.toNat) kept
          let pile ← fork (inside := inside) comparison operand kept h taken rest
          modify fun visits => visits.setIfInBounds pc (⟨pc, kept, pile, pile.2⟩ :: visits.getD pc [])
          pure pile
      return ⟨pile, fun x => ⟨(pile.2 x).1, fun c k p => (pile.2 x).2 c k (p.only _)⟩⟩
    | _ =>
      match ← s.advance program[pc] with
      | ⟨.lost, _⟩ => return lost
      | ⟨.next skip after, is⟩ =>
        let pile ← explore program verdicts live depth (pc + 1 + skip) after
        return ⟨pile, fun x => ⟨(pile.2 x).1, fun c k p => by
          have ⟨c', stepped, q⟩ := is p
          rw [run.eq_def (data := call x), dif_pos inside, stepped]
          exact (pile.2 x).2 c' k q⟩⟩
      | ⟨.done value, is⟩ =>
        let result ← value.returned verdicts
        return ⟨.bottom result, fun x => ⟨(result.2 x).1, fun c k p found => by
          have ⟨n, stepped, q⟩ := is p
          rw [run.eq_def (data := call x), dif_pos inside, stepped, (result.2 x).2 n k q found]⟩⟩
  else return lost

def Program.lower (program : Program) (verdicts : List UInt32) :
    Build (Such fun x r => ∀ k : UInt32, r = some k.toUInt64 → runOn (call x) program = .ok k) := do
  let start : Symbolic := ⟨.constant 0, .constant 0, []⟩
  let (pile, _) ← explore program verdicts (liveness program) program.size 0 start (.replicate program.size [])
  let result ← pile.1.collapse .first
  return ⟨result, fun x k h => (pile.2 x).2 _ k ⟨rfl, rfl, by simp [State.initial], by simp [start]⟩ (result.2 x ▸ h)⟩

end Limen.Bpf
