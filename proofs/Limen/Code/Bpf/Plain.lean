import Limen.Code.Bpf.Encode
import Limen.Code.Bpf.Safety
import Limen.Code.Evaluate

/-! A compiler that tests one rule after another. It writes backwards, so every jump's target is known. -/
namespace Limen.Bpf

/-- A label is the number of instructions from it to the end, so adding to the front moves none. -/
structure Tail where
  code : List Instruction
  start : Nat
  counted : start = code.length

def Tail.run (tail : Tail) (x : Input) (label : Nat) (s : State) :=
  Bpf.run (data := call x) tail.code.toArray (tail.start - label) s

def Tail.Gives (tail : Tail) (x : Input) (label : Nat) (value : UInt32) : Prop :=
  label ≤ tail.start ∧ ∀ s, tail.run x label s = .ok value

def Tail.add (tail : Tail) (i : Instruction) : Tail := ⟨i :: tail.code, tail.start + 1, by simp [tail.counted]⟩

theorem run_cons (data : Data) (i : Instruction) (code : List Instruction) (pc s) :
    run (i :: code).toArray (pc + 1) s = run code.toArray pc s := by
  fun_induction run code.toArray pc s <;> rw [run] <;> grind

theorem Tail.run_add (tail : Tail) (i x s) : (tail.add i).run x (tail.start + 1) s =
    match step (data := call x) s i with
    | .next skip s => Bpf.run (data := call x) tail.code.toArray skip s
    | .done value => .ok value
    | .fault fault => .error fault := by
  unfold Tail.run
  rw [Bpf.run.eq_def (data := call x)]
  simp only [add, Nat.sub_self, Nat.add_comm 1, Nat.zero_add, run_cons]
  rfl

@[simp, grind =] theorem Tail.start_add (tail : Tail) (i) : (tail.add i).start = tail.start + 1 := rfl

theorem Tail.Gives.add {tail : Tail} {x label value} (h : tail.Gives x label value) (i) :
    (tail.add i).Gives x label value :=
  ⟨Nat.le_succ_of_le h.1, fun s => by simpa [run, Tail.add, Nat.sub_add_comm h.1, run_cons] using h.2 s⟩

/-- A longer tail, with a label that goes on to `yes` where `test` holds and to `no` elsewhere. -/
structure Branch (tail : Tail) (test : Input → Bool) (yes no : Nat) where
  longer : Tail
  label : Nat
  keeps : ∀ {x label value}, tail.Gives x label value → longer.Gives x label value
  goes : ∀ {x a b}, tail.Gives x yes a → tail.Gives x no b → longer.Gives x label (if test x then a else b)

@[inline] def Branch.cast {tail test other yes no} (b : Branch tail test yes no) (h : ∀ x, other x = test x) :
    Branch tail other yes no := { b with goes := fun p q => h _ ▸ b.goes p q }

@[inline] def Branch.swap {tail test yes no} (b : Branch tail test no yes) : Branch tail (!test ·) yes no :=
  { b with goes := fun {x _ _} p q => by have := b.goes q p; cases h : test x <;> simp_all }

@[inline] def Branch.always (tail : Tail) (truth : Bool) (yes no : Nat) : Branch tail (fun _ => truth) yes no :=
  ⟨tail, if truth then yes else no, id, by grind⟩

/-- `b` runs first. -/
@[inline] def Branch.and {tail p q yes no} (a : Branch tail p yes no) (b : Branch a.longer q a.label no) :
    Branch tail (fun x => q x && p x) yes no :=
  ⟨b.longer, b.label, b.keeps ∘ a.keeps, fun y n => by have := b.goes (a.goes y n) (a.keeps n); grind⟩

@[inline] def Branch.or {tail p q yes no} (a : Branch tail p yes no) (b : Branch a.longer q yes a.label) :
    Branch tail (fun x => q x || p x) yes no :=
  ⟨b.longer, b.label, b.keeps ∘ a.keeps, fun y n => by have := b.goes (a.keeps y) (a.goes y n); grind⟩

/-- Brings a label within reach of a conditional jump. -/
def Tail.near (tail : Tail) (label : Nat) : Option (Branch tail (fun _ => true) label label) :=
  if tail.start - label < 255 then some (.always tail true label label)
  else if h : tail.start < 4096 then
    some ⟨tail.add (.goto (.ofNat (tail.start - label))), tail.start + 1, (·.add _), fun gives _ =>
      ⟨Nat.le_refl _, fun s => by
        rw [run_add]
        simpa [run, step, Nat.mod_eq_of_lt (show tail.start - label < 4294967296 by omega)] using gives.2 s⟩⟩
  else none

def Tail.load (tail : Tail) (digit : Digit) : Tail :=
  (if digit.mask = 0xffffffff then tail else tail.add (.alu .and (.k digit.mask))).add (.load .word (4 * digit.word))

theorem Tail.run_load (tail : Tail) {digit : Digit} (h : digit.word < 16) (x s) :
    (tail.load digit).run x (tail.load digit).start s = tail.run x tail.start (s.set .a (digit.value x)) := by
  have loads : step (data := call x) s (.load .word (4 * digit.word)) = .next 0 (s.set .a (x digit.word)) := by
    have : 4 * digit.word < 0xfffff000 ∧ 4 * digit.word < 64 ∧ 4 * digit.word % 4 = 0 ∧
        4 * digit.word / 4 = digit.word := by
      simp [← UInt32.toNat_inj, UInt32.lt_iff_toNat_lt] at h ⊢; omega
    simp [step, Data.read, this, Read.into]
  simp only [load, start_add, run_add, loads, Digit.value]
  split
  · simp [run, show digit.mask = -1 by assumption]
  · simpa [run, step, Operation.divides, Operation.shifts, Operation.apply, State.set] using
      tail.run_add (.alu .and (.k digit.mask)) x (s.set .a (x digit.word))

def Tail.test (tail : Tail) (digit : Digit) (comparison : Comparison) (k : UInt32) (yes no : Nat) :
    Option (Branch tail (fun x => comparison.holds (digit.value x) k) yes no) := do
  let y ← tail.near yes
  let n ← y.longer.near no
  let (toYes, toNo) := (n.longer.start - y.label, n.longer.start - n.label)
  if h : digit.word < 16 ∧ n.longer.start < 4096 ∧ n.longer.start - y.label < 256 ∧ n.longer.start - n.label < 256 then
    let jump := n.longer.add (.jump comparison (.k k) (.ofNat (n.longer.start - y.label)) (.ofNat (n.longer.start - n.label)))
    return ⟨jump.load digit, (jump.load digit).start,
      fun gives => by have := n.keeps (y.keeps gives); unfold load; split <;> repeat (first | assumption | apply Gives.add),
      fun p q => ⟨Nat.le_refl _, fun s => by
        have p := (n.keeps (y.goes p p)).2
        have q := (n.goes (y.keeps q) (y.keeps q)).2
        simp only [run_load _ h.1, jump, start_add, run_add, step, State.set, State.operand]
        split <;> simp_all [run, Nat.mod_eq_of_lt]⟩⟩
  else none

def Tail.atLeast (tail : Tail) (yes no : Nat) : (digits : List Digit) → Option (Branch tail (atLeast · digits) yes no)
  | [] => some (.always tail true yes no)
  | digit :: rest => do
    let tie ← tail.atLeast yes no rest
    let equal := tie.and (← tie.longer.test digit .eq digit.low tie.label no)
    return (equal.or (← equal.longer.test digit .gt digit.low yes equal.label)).cast
      (by grind [Limen.atLeast, Comparison.holds])

def Tail.atMost (tail : Tail) (yes no : Nat) : (digits : List Digit) → Option (Branch tail (atMost · digits) yes no)
  | [] => some (.always tail true yes no)
  | digit :: rest => do
    let tie ← tail.atMost yes no rest
    let equal := tie.and (← tie.longer.test digit .eq digit.high tie.label no)
    return (equal.or (← equal.longer.test digit .ge digit.high equal.label yes).swap).cast
      (by grind [Limen.atMost, Comparison.holds])

def Tail.between (tail : Tail) (yes no : Nat) :
    (digits : List Digit) → Option (Branch tail (fun x => Limen.atLeast x digits && Limen.atMost x digits) yes no)
  | [] => some (.always tail true yes no)
  | digit :: rest => do
    if h : digit.low = digit.high then
      let tie ← tail.between yes no rest
      return (tie.and (← tie.longer.test digit .eq digit.low tie.label no)).cast
        (by grind [Limen.atLeast, Limen.atMost, Comparison.holds])
    else
      let upper ← tail.atMost yes no (digit :: rest)
      return upper.and (← upper.longer.atLeast upper.label no (digit :: rest))

mutual
def Tail.condition (tail : Tail) (yes no : Nat) : (c : Condition) → Option (Branch tail (c.holds ·) yes no)
  | .const truth => some ((Branch.always tail truth yes no).cast (by simp [Condition.holds]))
  | .between digits => return (← tail.between yes no digits).cast (by simp [holds_between])
  | .not inner => return (← tail.condition no yes inner).swap.cast (by simp [Condition.holds])
  | .all parts => return (← tail.someIs false no yes parts).swap.cast (by simp [List.all_eq_not_any_not])
  | .any parts => return (← tail.someIs true yes no parts).cast (by simp)

def Tail.someIs (tail : Tail) (wanted : Bool) (yes no : Nat) :
    (parts : List Condition) → Option (Branch tail (fun x => parts.any (·.holds x == wanted)) yes no)
  | [] => some (.always tail false yes no)
  | part :: rest => do
    let last : Branch tail (part.holds · == wanted) yes no ←
      if h : wanted then pure ((← tail.condition yes no part).cast (by simp [h]))
      else pure ((← tail.condition no yes part).swap.cast (by simp [h]))
    return (last.or (← last.longer.someIs wanted yes last.label rest)).cast (by simp [Bool.or_comm])
end

theorem Tail.gives_ret (tail : Tail) (x value) : (tail.add (.ret value)).Gives x (tail.start + 1) value :=
  ⟨Nat.le_refl _, by simp [run_add, step]⟩

def Tail.rules (tail : Tail) (label : Nat) (default : UInt32) (earlier later : List Rule)
    (h : ∀ x, tail.Gives x label (Policy.decide ⟨later, default⟩ x)) :
    Option { t : Tail // ∀ x, t.Gives x t.start (Policy.decide ⟨earlier.reverse ++ later, default⟩ x) } := do
  match (dependent := true) earlier with
  | [] =>
    if small : tail.start < 4096 then
      return ⟨tail.add (.goto (.ofNat (tail.start - label))), fun x => ⟨Nat.le_refl _, fun s => by
        rw [start_add, run_add]
        simpa [run, step, Nat.mod_eq_of_lt (show tail.start - label < 4294967296 by omega)] using (h x).2 s⟩⟩
    else none
  | rule :: rest =>
    let branch ← (tail.add (.ret rule.verdict)).condition (tail.start + 1) label rule.condition
    let result ← branch.longer.rules branch.label default rest (rule :: later) fun x => by
      simpa using branch.goes (tail.gives_ret x _) ((h x).add _)
    return ⟨result, by simpa using result.2⟩

/-- Fails if the program would be too long, or if the policy reads a word that a call lacks. -/
def compilePlainly (policy : Policy) : Option (Array UInt8) := do
  let empty : Tail := ⟨[], 0, rfl⟩
  let tail ← (empty.add (.ret policy.default)).rules 1 policy.default (reverse policy.rules) [] (empty.gives_ret · _)
  let program := tail.1.code.foldl Array.push #[]
  if (firstFlaw .seccomp program).isNone then encode program else none

theorem compilePlainly_enforces {policy bytes} (h : compilePlainly policy = some bytes) : Enforces bytes policy := by
  simp only [compilePlainly, Option.bind_eq_bind, Option.bind_eq_some_iff] at h
  obtain ⟨tail, -, h⟩ := h
  split at h <;> cases h
  exact ⟨_, decode_encode _, fun x => by simpa [runOn, Tail.run] using (tail.2 x).2 .initial⟩

end Limen.Bpf
