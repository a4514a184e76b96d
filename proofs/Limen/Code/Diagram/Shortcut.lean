import Limen.Code.Diagram.Store

/-! What both ways of joining diagrams start with. -/
namespace Limen
open Diagram

/-- The result, where it is plain without looking at a test. -/
@[inline] def Join.shortcut (join : Join) (a b : Diagram) : Option Diagram :=
  match join, a, b with
  | first, empty, _ | both, leaf _, _ | «unless», empty, _ | least, empty, _ => some b
  | first, leaf _, _ | first, _, empty | least, _, empty => some a
  | both, empty, _ | both, _, empty | «unless», leaf _, _ | «unless», _, empty => some empty
  | least, leaf x, leaf y => some (if x ≤ y then a else b)
  | differ, leaf x, leaf y => some (if x = y then empty else leaf 0)
  | differ, leaf _, empty | differ, empty, leaf _ => some (leaf 0)
  | differ, _, _ | «unless», _, _ => if a.same b then some empty else none
  | _, _, _ => if a.same b then some a else none

theorem Join.eval_shortcut {join : Join} {a b result : Diagram} (h : join.shortcut a b = some result) (x : Input) :
    result.eval x = join.apply (a.eval x) (b.eval x) := by
  unfold shortcut at h
  cases ha : a.eval x <;> cases hb : b.eval x <;> split at h <;> (try cases join) <;> simp only [apply] <;> grind

@[inline] def Diagram.precedes (a b : Diagram) : Bool := a.rank < b.rank || a.rank == b.rank && a.bound ≤ b.bound

end Limen
