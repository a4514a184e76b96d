import Limen.Spec.Policy

/-! The network datapath's tables, walked as `walk.h` and `rules.h` walk them, and what that should find. -/
namespace Limen.Tables

/-- Sixteen words to a cell. -/
abbrev Cells := Array UInt32

@[inline] def Cells.has (cells : Cells) (cell : UInt32) : Bool := cell ≤ 0xffffff && 16 * cell.toNat + 16 ≤ cells.size
@[inline] def Cells.word (cells : Cells) (cell : UInt32) (index : Nat) : UInt32 := cells.getD (16 * cell.toNat + index) 0

notation "REF_LEAF" => (0x80000000 : UInt32)
notation "REF_NAMES" => (0x40000000 : UInt32)
notation "REF_NONE" => (0xffffffff : UInt32)
notation "WORD_NAME" => (31 : UInt32)
notation "MAX_DEPTH" => (128 : Nat)

@[inline] def cellOf (ref : UInt32) : UInt32 := ref &&& 0xffffff
@[inline] def wordOf (ref : UInt32) : UInt32 := ref >>> 24 &&& 31

/-- A node is a mask, seven bounds and eight references. This is how many bounds the value exceeds. -/
def way (cells : Cells) (node value : UInt32) : Nat := [1, 2, 3, 4, 5, 6, 7].countP (cells.word node · < value)

def follow (cells : Cells) (words : Input) (ref : UInt32) : UInt32 :=
  let node := cellOf ref
  if cells.has node then cells.word node (8 + way cells node (words (wordOf ref) &&& cells.word node 0)) else REF_NONE

/-- Goes on to a leaf, or to where the peer's names are needed. -/
def walk (cells : Cells) (words : Input) (ref : UInt32) : (steps : Nat) → UInt32
  | 0 => ref
  | steps + 1 => if ref < REF_NAMES then walk cells words (follow cells words ref) steps else ref

def withName (words : Input) (name : UInt32) : Input := fun index => if index = WORD_NAME then name else words index

/-- The last name stays in its word from one root to the next. -/
structure Search where
  words : Input
  least : UInt32

def walkRoot (cells : Cells) (names : List UInt32) (search : Search) (root : UInt32) : Search :=
  let reached := walk cells search.words root MAX_DEPTH
  if REF_NAMES ≤ reached ∧ reached < REF_LEAF then
    names.foldl (init := search) fun search name =>
      let words := withName search.words name
      { words, least := min search.least (walk cells words (reached - REF_NAMES) MAX_DEPTH) }
  else { search with least := min search.least reached }

/-- A layer's cell has seven roots for each direction. `REF_NONE` ends them, though not as the first. -/
def roots (cells : Cells) (layer : UInt32) (toDevice : Bool) : List UInt32 := go (if toDevice then 7 else 0) 6
where
  go (index : Nat) : (more : Nat) → List UInt32
    | 0 => [cells.word (3 + layer) index]
    | more + 1 =>
      cells.word (3 + layer) index :: if cells.word (3 + layer) (index + 1) = REF_NONE then [] else go (index + 1) more

@[inline] def ruleCell (cells : Cells) (layer : UInt32) (rule : Nat) : UInt32 := cells.word (3 + layer) 14 + .ofNat rule

structure Decision where
  rule : Nat
  /-- The rule hangs on names that cannot be read. -/
  unreadable : Bool
  allows : Bool

/-- `decide` and `allows` in `rules.h`. Without a decision the frame is dropped. -/
def decide (cells : Cells) (layer : UInt32) (toDevice : Bool) (words : Input) (names : List UInt32) : Option Decision :=
  let search := (roots cells layer toDevice).foldl (walkRoot cells names) { words, least := REF_NONE }
  let leaf := (search.least - REF_LEAF).toNat
  let cell := ruleCell cells layer (leaf / 2)
  if leaf ≤ 0xffffff ∧ cells.has cell then
    some { rule := leaf / 2, unreadable := leaf % 2 = 1, allows := cells.word cell 0 &&& 1 != 0 && leaf % 2 = 0 }
  else none

/--
The bits of a word that can differ between the packets of a connection. Its kind, ports, addresses, flags, offset and
names cannot. Nor can TCP's ACK, SYN, FIN and RST, among the packets that are remembered or recalled.
-/
def varyingBits (word : UInt32) : UInt32 :=
  if word ≤ 1 ∨ 9 ≤ word ∧ word ≤ 16 ∨ word = 20 ∨ word = 21 ∨ word = 30 ∨ word = 31 then 0
  else if word = 4 then ~~~0x00170000 else 0xffffffff

def SameConnection (a b : Input) : Prop := ∀ word, a word &&& ~~~varyingBits word = b word &&& ~~~varyingBits word

/-- Whether `walk` visits a node whose mask has a varying bit. -/
def walkVaries (cells : Cells) (words : Input) (ref : UInt32) : (steps : Nat) → Bool
  | 0 => false
  | steps + 1 =>
    if ref < REF_NAMES then
      cells.has (cellOf ref) && cells.word (cellOf ref) 0 &&& varyingBits (wordOf ref) != 0 ||
        walkVaries cells words (follow cells words ref) steps
    else false

def rootVaries (cells : Cells) (names : List UInt32) (words : Input) (root : UInt32) : Bool :=
  let reached := walk cells words root MAX_DEPTH
  walkVaries cells words root MAX_DEPTH ||
    if REF_NAMES ≤ reached ∧ reached < REF_LEAF then
      names.any fun name => walkVaries cells (withName words name) (reached - REF_NAMES) MAX_DEPTH
    else false

def searchVaries (cells : Cells) (names : List UInt32) (search : Search) : (roots : List UInt32) → Bool
  | [] => false
  | root :: rest =>
    rootVaries cells names search.words root || searchVaries cells names (walkRoot cells names search root) rest

/-- Whether `decide` leaves a bit set in the packet's `varies`. If so, its verdict is not remembered. -/
def varies (cells : Cells) (layer : UInt32) (toDevice : Bool) (words : Input) (names : List UInt32) : Bool :=
  searchVaries cells names { words, least := REF_NONE } (roots cells layer toDevice)

/-- A policy's default is a last rule that always holds. -/
structure Rule where
  holds : Condition
  /-- Where the rule hangs on names that cannot be read, unless it holds. -/
  mayHold : Condition
  allows : Bool

/-- A rule matches if it does for one of the peer's names. -/
def firstMatch (words : Input) (names : List UInt32) (number : Nat) : List Rule → Option Decision
  | [] => none
  | rule :: rest =>
    if names.any (rule.holds.holds ∘ withName words) then some ⟨number, false, rule.allows⟩
    else if names.any (rule.mayHold.holds ∘ withName words) then some ⟨number, true, false⟩
    else firstMatch words names (number + 1) rest

/-- For every frame and every list of names, the walk ends at the first rule that matches, and gives its action. -/
def Enforce (cells : Cells) (layer : UInt32) (toDevice : Bool) (rules : List Rule) : Prop :=
  ∀ words names, names ≠ [] → decide cells layer toDevice words names = firstMatch words names 0 rules

/-- The walk from a field of the header ends at the reference that the policy gives. -/
def Classify (cells : Cells) (field : Nat) (policy : Policy) : Prop :=
  ∀ words, walk cells words (cells.word 0 field) MAX_DEPTH = policy.decide words

end Limen.Tables
