import Limen.Code.Bpf.Explore
import Limen.Code.Diagram.Lower

/-! The equivalence checker for seccomp filters. -/
namespace Limen.Bpf

structure Difference where
  words : Array UInt32
  (policy program : UInt32)

inductive Answer where
  | accepted
  | flawed (pc : Nat) (flaw : Flaw)
  | differs (difference : Difference)
  | undecided

def runCall (program : Program) (words : Array UInt32) : Except Fault UInt32 := runOn (call (.of words)) program

def Answer.Right (policy : Policy) (program : Program) : Answer → Prop
  | accepted => ∀ x, runOn (call x) program = .ok (policy.decide x)
  | differs d => policy.decide (.of d.words) = d.policy ∧ runCall program d.words = .ok d.program ∧ d.policy ≠ d.program
  | _ => True

def confirm (policy : Policy) (program : Program) (words : Array UInt32) : Option { a // Answer.Right policy program a } :=
  match ran : runCall program words with
  | .ok got =>
    let wanted := policy.evaluate words
    if h : wanted = got then none else some ⟨.differs ⟨words, wanted, got⟩, (policy.evaluate_eq _).symm, ran, h⟩
  | .error _ => none

def compareWith (policy : Policy) (program : Program) : Build { a // Answer.Right policy program a } := do
  let wanted ← policy.lower
  let got ← program.lower (policy.rules.foldl (fun verdicts rule => rule.verdict :: verdicts) [policy.default])
  match ← contrast wanted got 16 (confirm policy program) with
  | .equal h => return ⟨.accepted, fun x => got.2 x _ (h x ▸ wanted.2 x)⟩
  | .differs answer => return answer
  | .undecided => return ⟨.undecided, trivial⟩

/--
Tests go in the order architecture, number, arguments, each from its high end. If that runs out of
fuel, another try puts the same bits of all words together, which suits sums and comparisons of two.
-/
def check (policy : Policy) (bytes : Array UInt8) (depth : Nat) (fuel : UInt32) : Answer :=
  match vet .seccomp bytes with
  | .error (pc, flaw) => .flawed pc flaw
  | .ok program =>
    match compareWith policy program (.new ⟨1, 0xffffffff, false, 0⟩ depth fuel) with
    | .ok answer _ => answer
    | .error .. =>
      match compareWith policy program (.new ⟨1, 0xffffffff, true, 0⟩ depth fuel) with
      | .ok answer _ => answer
      | .error .. => .undecided

theorem check_right {policy bytes depth fuel} :
    (∃ pc flaw, check policy bytes depth fuel = .flawed pc flaw) ∨
      ∃ program, vet .seccomp bytes = .ok program ∧ (check policy bytes depth fuel).Right policy program := by
  unfold check
  split
  · exact .inl ⟨_, _, rfl⟩
  · refine .inr ⟨_, ‹_›, ?_⟩
    repeat' split
    all_goals first | exact Subtype.property _ | trivial

end Limen.Bpf
