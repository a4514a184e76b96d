import Limen.Code.Diagram.Shortcut

/-!
A join for wide diagrams. A run is a chain of tests of one `word & mask`. This shares and remembers
whole runs, and so looks in the tables once for each run where `Join.of` looks once for each test.
-/
namespace Limen
open Diagram

def hashRun (rank hash : UInt64) : Diagram → UInt64
  | .node r serial _ _ bound below above =>
    if r == rank then hashRun rank (mix hash bound.toUInt64 below.key) above else mix hash 0 serial.toUInt64
  | other => mix hash 0 other.key

def sameRun (rank : UInt64) (a b : Diagram) : Bool :=
  a.same b || match a, b with
    | .node r _ word mask bound below above, .node _ _ w m k lo hi =>
      r == rank && bound == k && word == w && mask == m && below.same lo && sameRun rank above hi
    | _, _ => false

theorem eval_of_sameRun {rank a b} (h : sameRun rank a b) (x) : a.eval x = b.eval x := by
  induction a generalizing b <;> unfold sameRun at h <;> cases b <;> grind [eval]

def Runs.find (hash : UInt64) : Runs → Diagram
  | nil => .empty
  | cons own run rest => if own == hash then run else rest.find hash

def Runs.addTo (table : Array Runs) : Runs → Array Runs
  | nil => table
  | cons hash run rest =>
    let index := place table.size hash 0 0
    rest.addTo (table.setIfInBounds index (cons hash run (table.getD index nil)))

def Store.withRun (store : Store) (hash : UInt64) (run : Diagram) : Store :=
  let runs := (Runs.cons hash run .nil).addTo store.runs
  let runs := if store.runCount < .ofNat runs.size then runs else runs.foldl Runs.addTo (.replicate (4 * runs.size) .nil)
  { store with runs, runCount := store.runCount + 1 }

/-- The first run like this one that was made. -/
def shareRun (run : Diagram) : Build (Such fun x r => r = run.eval x) := fun store =>
  let hash := hashRun run.rank run.rank run
  let found := (store.runs.getD (place store.runs.size hash 0 0) .nil).find hash
  if h : sameRun run.rank found run then .ok ⟨found, eval_of_sameRun h⟩ store
  else .ok ⟨run, fun _ => rfl⟩ (store.withRun hash run)

/-- A run that is being made points backwards: each test's `above` is the test before it. `rest` is what comes after. -/
def Diagram.evalBackwards (x : Input) (rest : Option UInt64) : Diagram → Option UInt64
  | .node _ _ word mask bound below earlier =>
    earlier.evalBackwards x (if x word &&& mask < bound then below.eval x else rest)
  | _ => rest

/-- Adds a test to a run that points backwards, in place of the last one if that leads to the same. -/
@[inline] def Diagram.thenTest (backwards : Diagram) (rank : UInt64) (word mask bound : UInt32) (below : Diagram) : Diagram :=
  match backwards with
  | .node _ _ w m b last earlier =>
    if w == word && m == mask && b ≤ bound && last.same below then .node rank 0 word mask bound below earlier
    else .node rank 0 word mask bound below backwards
  | _ => .node rank 0 word mask bound below backwards

theorem evalBackwards_thenTest (backwards : Diagram) (rank word mask bound below x rest) :
    (backwards.thenTest rank word mask bound below).evalBackwards x rest =
      backwards.evalBackwards x (if x word &&& mask < bound then below.eval x else rest) := by
  unfold thenTest
  split
  · split
    · simp only [evalBackwards]
      congr 1
      grind
    · rfl
  · rfl

/-! The loops below are handed what they must prove. A proof that is added to a call's result makes it no tail call. -/

def turnRound {goal : Input → Option UInt64 → Prop} (last : Diagram) :
    (backwards : Diagram) → (∀ x, goal x (backwards.evalBackwards x (last.eval x))) → Build (Such goal)
  | .node rank _ word mask bound below earlier, h => do
    let made ← node rank word mask bound below last (shared := false)
    turnRound made earlier fun x => by rw [made.2]; exact h x
  | .empty, h | .leaf _, h => return ⟨last, h⟩

/-- Joins the tests of one rank in a loop, since a run can be millions long. `inner` joins what they lead to. -/
@[specialize] def alongRun {goal : Input → Option UInt64 → Prop} (join : Join)
    (inner : (a b : Diagram) → Build (Such fun x r => r = join.apply (a.eval x) (b.eval x))) (rank : UInt64)
    (steps : Nat) (backwards a b : Diagram)
    (h : ∀ x, goal x (backwards.evalBackwards x (join.apply (a.eval x) (b.eval x)))) : Build (Such goal) := do
  let first := if a.precedes b then a else b
  if first.rank == rank && (join.shortcut a b).isNone then
    let steps + 1 := steps | throw ()
    let .node _ _ word mask bound _ _ := first | throw ()
    spend
    let below ← inner (a.whenBelow word mask bound) (b.whenBelow word mask bound)
    alongRun join inner rank steps (backwards.thenTest rank word mask bound below)
      (a.whenAbove word mask bound) (b.whenAbove word mask bound) fun x => by
        rw [evalBackwards_thenTest, below.2]
        split
        next less => simpa only [eval_whenBelow less] using h x
        next more => simpa only [eval_whenAbove more] using h x
  else
    let last ← inner a b
    turnRound last backwards fun x => by rw [last.2]; exact h x

/-- A run takes the stack of two tests. -/
def joinRuns (join : Join) (depth : Nat) (a b : Diagram) :
    Build (Such fun x r => r = join.apply (a.eval x) (b.eval x)) := do
  match h : join.shortcut a b with
  | some result => return ⟨result, Join.eval_shortcut h⟩
  | none =>
    if let some result := (← get).recall join a b then return result
    let depth + 2 := depth | throw ()
    let rank := if a.precedes b then a.rank else b.rank
    let made : Such fun x r => r = join.apply (a.eval x) (b.eval x) ←
      alongRun join (joinRuns join depth) rank 0x3fffffff .empty a b fun _ => rfl
    let shared ← if made.1.rank == rank then shareRun made else pure ⟨made, fun _ => rfl⟩
    let result : Such fun x r => r = join.apply (a.eval x) (b.eval x) := ⟨shared, fun x => (shared.2 x).trans (made.2 x)⟩
    modify (·.remember join a b result)
    return result

@[inline] def Join.byRuns (join : Join) (a b : Diagram) :
    Build (Such fun x r => r = join.apply (a.eval x) (b.eval x)) := do
  joinRuns join (← maxDepth) a b

end Limen
