import Limen.Code.Diagram.Join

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

/-- `within` is the rank of the run that is being made, if any. -/
def joinRuns (join : Join) (depth : Nat) (within : UInt64) (a b : Diagram) :
    Build (Such fun x r => r = join.apply (a.eval x) (b.eval x)) := do
  match h : join.shortcut a b with
  | some result => return ⟨result, Join.eval_shortcut h⟩
  | none =>
    let .node rank _ word mask bound _ _ := if a.precedes b then a else b | throw ()
    let store ← get
    if let some result := if rank == within then none else store.recall join a b then return result
    let depth + 1 := depth | throw ()
    spend
    let below ← joinRuns join depth empty.rank (a.whenBelow word mask bound) (b.whenBelow word mask bound)
    let above ← joinRuns join depth rank (a.whenAbove word mask bound) (b.whenAbove word mask bound)
    let made ← node rank word mask bound below above (shared := false)
    have h (x) : made.1.eval x = join.apply (a.eval x) (b.eval x) := by
      rw [made.2, below.2, above.2]
      split <;> simp [eval_whenBelow, eval_whenAbove, *]
    if rank == within then return ⟨made, h⟩
    let shared ← if made.1.rank == rank then shareRun made else pure ⟨made, fun _ => rfl⟩
    let result : Such fun x r => r = join.apply (a.eval x) (b.eval x) := ⟨shared, fun x => (shared.2 x).trans (h x)⟩
    modify (·.remember join a b result)
    return result

@[inline] def Join.byRuns (join : Join) (a b : Diagram) :
    Build (Such fun x r => r = join.apply (a.eval x) (b.eval x)) := do
  joinRuns join (← maxDepth) empty.rank a b

end Limen
