import Limen.Code.Diagram.Basic

/-!
The tables that keep diagrams shared. Every store is sound: a node that is found is compared with
the one that was wanted, and a remembered result carries its proof.
-/
namespace Limen
open Diagram

inductive Remembered where
  | nothing
  | joined (join : Join) (a b : Diagram) (result : Such fun x r => r = join.apply (a.eval x) (b.eval x))

/-- A condition, and its diagram. -/
inductive Seen where
  | nothing
  | lowered (condition : Condition) (result : Such fun x r => r = if condition.holds x then some 0 else none)

/-- A bucket of the table in `Runs.lean`. -/
inductive Runs where
  | nil
  | cons (hash : UInt64) (run : Diagram) (rest : Runs)

/-- The order of tests: by word and then mask, each after an exclusive or. -/
structure Order where
  (word mask : UInt32)
  /-- Masks come first, which puts the same bits of different words together. -/
  interleaved : Bool := false
  /-- A bit for each of the first 32 words that is tested after the rest of those. -/
  late : UInt32 := 0

structure Store where
  /-- Open addressing; at most half full. -/
  nodes : Array Diagram
  /-- A newer result displaces an older one. -/
  results : Array Remembered
  conditions : Array Seen
  runs : Array Runs
  order : Order
  /-- How deep any one recursion may go. -/
  depth : Nat
  /-- How many nodes have been made, whether or not they are in `nodes`. -/
  serial : UInt32
  (count runCount misses fuel : UInt32)

def Store.new (order : Order) (depth : Nat) (fuel : UInt32) : Store :=
  { nodes := .replicate 1024 .empty, results := .replicate 256 .nothing, conditions := .replicate 1024 .nothing,
    runs := .replicate 256 .nil, order, depth, serial := 0, count := 0, runCount := 0, misses := 0, fuel }

/-- Empty tables, which let go of every diagram that is no longer in use. -/
def Store.emptied (store : Store) (order : Order) : Store :=
  { Store.new order store.depth store.fuel with serial := store.serial }

/-- Fails when it runs out of fuel or depth. -/
abbrev Build := EStateM Unit Store

@[inline] def spend (amount : UInt32 := 1) : Build Unit := fun store =>
  if store.fuel < amount then .error () store else .ok () { store with fuel := store.fuel - amount }

@[inline] def maxDepth : Build Nat := fun store => .ok store.depth store

@[inline] def rankOf (word mask : UInt32) : Build UInt64 := fun store =>
  let word := ((word ^^^ store.order.word) + 32 * (store.order.late >>> word &&& 1)).toUInt64
  let mask := (mask ^^^ store.order.mask).toUInt64
  .ok (if store.order.interleaved then mask <<< 31 ||| word else word <<< 32 ||| mask) store

@[inline] def mix (hash a b : UInt64) : UInt64 :=
  let mixed := ((hash + a) * 0x9e3779b97f4a7c15 + b) * 0xbf58476d1ce4e5b9
  mixed ^^^ mixed >>> 32

/-- A place in a table whose size is a power of two. -/
@[inline] def place (size : Nat) (a b c : UInt64) : Nat :=
  let hash := ((a * 0x9e3779b97f4a7c15 + b) * 0xbf58476d1ce4e5b9 + c) * 0x94d049bb133111eb
  ((hash >>> 36).toUInt32 &&& (.ofNat size - 1)).toNat

@[inline] def isNode (word mask bound : UInt32) (below above : Diagram) : Diagram → Bool
  | .node _ _ w m b lo hi => b == bound && w == word && m == mask && lo.same below && hi.same above
  | _ => false

theorem eval_of_isNode {word mask bound below above found} (h : isNode word mask bound below above found) (x) :
    found.eval x = if x word &&& mask < bound then below.eval x else above.eval x := by
  cases found <;> grind [isNode, eval]

/-- Where the node is, or else where it belongs. -/
def probe (nodes : Array Diagram) (word mask bound : UInt32) (below above : Diagram) : Nat :=
  go (place nodes.size ((word.toUInt64 <<< 32 ||| bound.toUInt64) + mask.toUInt64 <<< 20) below.key above.key) 64
where
  go (index : Nat) : (tries : Nat) → Nat
    | 0 => index
    | tries + 1 =>
      if _ : index < nodes.size then
        if nodes[index] matches .empty || isNode word mask bound below above nodes[index] then index
        else go (index + 1) tries
      else go 0 tries

def rehashed (nodes : Array Diagram) : Array Diagram :=
  nodes.foldl (init := .replicate (nodes.size * if nodes.size < 0x40000 then 4 else 2) .empty) fun table node =>
    match node with
    | .node _ _ word mask bound below above => table.setIfInBounds (probe table word mask bound below above) node
    | _ => table

/--
The one node for a test that comes before all those in `below` and `above`. One that need not be
`shared` is made without a look at the table, which is several times quicker.
-/
def node (rank : UInt64) (word mask bound : UInt32) (below above : Diagram) (shared := true) :
    Build (Such fun x r => r = if x word &&& mask < bound then below.eval x else above.eval x) := fun store =>
  if h : (above.whenBelow word mask bound).same below then
    .ok ⟨above, by grind [eval_whenBelow]⟩ store
  else if !shared then
    let serial := store.serial + 1
    .ok ⟨.node rank serial word mask bound below above, fun _ => rfl⟩ { store with serial }
  else
    let index := probe store.nodes word mask bound below above
    let found := store.nodes.getD index .empty
    if h : isNode word mask bound below above found then
      .ok ⟨found, eval_of_isNode h⟩ store
    else
      let count := store.count + 1
      let serial := store.serial + 1
      let made := Diagram.node rank serial word mask bound below above
      let nodes := store.nodes.setIfInBounds index made
      let nodes := if 2 * count > .ofNat nodes.size then rehashed nodes else nodes
      .ok ⟨made, fun _ => rfl⟩ { store with nodes, count, serial }

@[inline] def Store.slot (store : Store) (join : Join) (a b : Diagram) : Nat :=
  place store.results.size a.key b.key (.ofNat join.ctorIdx)

@[inline] def Store.recall (store : Store) (join : Join) (a b : Diagram) :
    Option (Such fun x r => r = join.apply (a.eval x) (b.eval x)) :=
  match store.results.getD (store.slot join a b) .nothing with
  | .joined j c d result => if h : c.same a ∧ d.same b ∧ j = join then some ⟨result, by grind⟩ else none
  | .nothing => none

def Store.remember (store : Store) (join : Join) (a b : Diagram)
    (result : Such fun x r => r = join.apply (a.eval x) (b.eval x)) : Store :=
  let size := store.results.size
  if size < 0x80000 && store.misses > 8 * .ofNat size then
    { store with results := .replicate (2 * size) .nothing, misses := 0 }
  else
    let slot := store.slot join a b
    { store with results := store.results.setIfInBounds slot (.joined join a b result), misses := store.misses + 1 }

end Limen
