import Limen.Code.Bpf.Value
import Limen.Code.Bpf.Safety

/-! One step of a program on every system call at once. -/
namespace Limen.Bpf

structure Slot where
  number : UInt32
  value : Value

/-- Slots that are not listed may hold anything. -/
structure Symbolic where
  (a x : Value)
  scratch : List Slot

def Symbolic.Is (s : Symbolic) (x : Input) (c : State) : Prop :=
  s.a.Is x c.a ∧ s.x.Is x c.x ∧ c.scratch.size = 16 ∧
    ∀ slot ∈ s.scratch, ∃ n, c.scratch[slot.number.toNat]? = some (some n) ∧ slot.value.Is x n

def sameSlots : List Slot → List Slot → Bool
  | [], [] => true
  | a :: as, b :: bs => a.number == b.number && a.value.same b.value && sameSlots as bs
  | _, _ => false

def Symbolic.same (s t : Symbolic) : Bool := s.a.same t.a && s.x.same t.x && sameSlots s.scratch t.scratch

theorem Symbolic.Is.of_same {s t : Symbolic} {x c} (h : s.same t) (p : t.Is x c) : s.Is x c := by
  have (as bs) (h : sameSlots as bs) : ∀ a ∈ as, ∃ b ∈ bs, a.number = b.number ∧ a.value.same b.value := by
    fun_induction sameSlots as bs <;> grind
  simp only [same, Bool.and_eq_true] at h
  refine ⟨p.1.of_same h.1.1, p.2.1.of_same h.1.2, p.2.2.1, fun slot listed => ?_⟩
  obtain ⟨other, listed, number, value⟩ := this _ _ h.2 slot listed
  obtain ⟨n, found, is⟩ := p.2.2.2 other listed
  exact ⟨n, number ▸ found, is.of_same value⟩

@[specialize] def keep (wanted : UInt32 → Bool) : List Slot → List Slot
  | [] => []
  | slot :: rest => if wanted slot.number then slot :: keep wanted rest else keep wanted rest

theorem mem_keep {wanted slots slot} : slot ∈ keep wanted slots ↔ slot ∈ slots ∧ wanted slot.number := by
  induction slots <;> grind [keep]

/-- In the order of their numbers, so that equal states look the same. -/
def insert (new : Slot) : List Slot → List Slot
  | [] => [new]
  | slot :: rest => if new.number < slot.number then new :: slot :: rest else slot :: insert new rest

theorem mem_insert {new slots slot} : slot ∈ insert new slots ↔ slot = new ∨ slot ∈ slots := by
  induction slots <;> grind [insert]

@[inline] def Symbolic.get (s : Symbolic) : Register → Value
  | .a => s.a
  | .x => s.x

@[inline] def Symbolic.set (s : Symbolic) : Register → Value → Symbolic
  | .a, a => { s with a }
  | .x, x => { s with x }

@[inline] def Symbolic.operand (s : Symbolic) : Operand → Value
  | .k k => .constant k
  | .x => s.x

theorem Symbolic.Is.set {s : Symbolic} {x c v n} (p : s.Is x c) (to) (q : Value.Is x n v) :
    (s.set to v).Is x (c.set to n) := by
  cases to
  · exact ⟨q, p.2⟩
  · exact ⟨p.1, q, p.2.2⟩

theorem Symbolic.Is.operand {s : Symbolic} {x c} (p : s.Is x c) : ∀ o, (s.operand o).Is x (c.operand o)
  | .k _ => rfl
  | .x => p.2.1

/-- Bit 16 stands for X, and the lower ones for slots. -/
@[inline] def Symbolic.only (s : Symbolic) (live : UInt32) : Symbolic :=
  { s with x := if bit live 16 then s.x else .unknown, scratch := keep (bit live ·.toNat) s.scratch }

theorem Symbolic.Is.only {s : Symbolic} {x c} (p : s.Is x c) (live) : (s.only live).Is x c :=
  ⟨p.1, by have := p.2.1; grind [Symbolic.only, Value.Is], p.2.2.1, fun _ h => p.2.2.2 _ (mem_keep.1 h).1⟩

/-- For each instruction, what may still be read. A mistake here could only lose precision. -/
def liveness (program : Program) : Array UInt32 := go program.size (Nat.le_refl _) (filled program.size 0)
where
  go : (count : Nat) → count ≤ program.size → Array UInt32 → Array UInt32
    | 0, _, live => live
    | pc + 1, _, live =>
      let i := program[pc]
      let after := live.getD (pc + 1 + i.skips.1) 0 ||| live.getD (pc + 1 + i.skips.2) 0
      go pc (by omega) <| live.setIfInBounds pc <| match i with
        | .ret _ | .retA => 0
        | .fetch .a slot => after ||| single slot.toNat
        | .fetch .x slot => after &&& 0xffff ||| single slot.toNat
        | .store .a slot => after &&& ~~~single slot.toNat
        | .store .x slot => after &&& ~~~single slot.toNat ||| 0x10000
        | .constant .x _ | .length .x | .tax => after &&& 0xffff
        | .alu _ .x | .jump _ .x .. | .txa => after ||| 0x10000
        | _ => after

inductive Move where
  | next (skip : Nat) (state : Symbolic)
  | done (value : Value)
  | lost

def Move.Is (x : Input) (step : Step) : Move → Prop
  | next skip s => ∃ c, step = .next skip c ∧ s.Is x c
  | done value => ∃ n, step = .done n ∧ value.Is x n
  | lost => True

abbrev Advance (s : Symbolic) (i : Instruction) := { m : Move // ∀ {x c}, s.Is x c → m.Is x (step (data := call x) c i) }

@[inline] def Advance.lost {s i} : Advance s i := ⟨.lost, fun _ => trivial⟩

def Symbolic.fetch (s : Symbolic) (to : Register) (number : UInt32) : Advance s (.fetch to number) :=
  match h : keep (· == number) s.scratch with
  | [] => .lost
  | slot :: _ => ⟨.next 0 (s.set to slot.value), fun p => by
    have ⟨listed, wanted⟩ := mem_keep.1 (h ▸ List.mem_cons_self)
    have ⟨n, found, is⟩ := p.2.2.2 slot listed
    exact ⟨_, by simp [step, ← eq_of_beq wanted, found], p.set to is⟩⟩

def Symbolic.store (s : Symbolic) (source : Register) (number : UInt32) : Advance s (.store source number) :=
  if h : number.toNat < 16 then
    ⟨.next 0 { s with scratch := insert ⟨number, s.get source⟩ (keep (· != number) s.scratch) }, fun {x c} p => by
      have ⟨a, x', size, slots⟩ := p
      refine ⟨_, dif_pos (size ▸ h), a, x', by simp [size], fun slot listed => ?_⟩
      obtain rfl | old := mem_insert.1 listed
      · exact ⟨c.get source, by simp, by cases source <;> assumption⟩
      · have ⟨listed, other⟩ := mem_keep.1 old
        have : number.toNat ≠ slot.number.toNat := by simp [UInt32.toNat_inj]; grind
        simpa [Array.getElem?_set, this] using slots slot listed⟩
  else .lost

def Symbolic.compute (s : Symbolic) (operation : Operation) (operand : Operand)
    (h : ∀ {x c}, s.Is x c →
      step (data := call x) c (.alu operation operand) = .next 0 (c.set .a (operation.apply c.a (c.operand operand)))) :
    Build (Advance s (.alu operation operand)) := do
  let r ← operation.onValues s.a (s.operand operand)
  return ⟨.next 0 (s.set .a r), fun p => ⟨_, h p, p.set .a (r.2 p.1 (p.operand operand))⟩⟩

def Symbolic.alu (s : Symbolic) (operation : Operation) : (operand : Operand) → Build (Advance s (.alu operation operand))
  | .k k =>
    if faults : operation.divides && k == 0 || operation.shifts && k ≥ 32 then return .lost
    else s.compute operation (.k k) fun _ => by simp only [step, State.operand]; grind
  | .x =>
    if divides : operation.divides then
      match h : s.x with
      | .constant k =>
        have known {x c} (p : s.Is x c) : c.x = k := by simpa [h, Value.Is] using p.2.1
        if zero : k = 0 then return ⟨.done (.constant 0), fun p => ⟨0, by simp [step, known p, zero, divides], rfl⟩⟩
        else s.compute operation .x fun p => by simp [step, known p, zero, State.operand]
      | _ => return .lost
    else s.compute operation .x fun _ => by simp [step, divides, State.operand]

/-- Conditional jumps are left to the caller. -/
@[inline] def Symbolic.advance (s : Symbolic) : (i : Instruction) → Build (Advance s i)
  | .load size k =>
    if h : k < 0xfffff000 ∧ size = .word ∧ k < 64 ∧ k % 4 = 0 then
      return ⟨.next 0 (s.set .a (.masked (k / 4) (-1))), fun {x _} p =>
        ⟨_, by simp [step, Data.read, h, Read.into], p.set .a (n := x (k / 4)) (by simp [Value.Is])⟩⟩
    else return .lost
  | .constant to k => return ⟨.next 0 (s.set to (.constant k)), fun p => ⟨_, rfl, p.set to rfl⟩⟩
  | .length to => return ⟨.next 0 (s.set to (.constant 64)), fun p => ⟨_, rfl, p.set to rfl⟩⟩
  | .fetch to number => return s.fetch to number
  | .store source number => do spend 16; return s.store source number
  | .alu operation operand => s.alu operation operand
  | .neg => do
    let r ← Operation.sub.onValues (.constant 0) s.a
    return ⟨.next 0 (s.set .a r), fun p => ⟨_, rfl, p.set .a (r.2 rfl p.1)⟩⟩
  | .tax => return ⟨.next 0 (s.set .x s.a), fun p => ⟨_, rfl, p.set .x p.1⟩⟩
  | .txa => return ⟨.next 0 (s.set .a s.x), fun p => ⟨_, rfl, p.set .a p.2.1⟩⟩
  | .goto skip => return ⟨.next skip.toNat s, fun p => ⟨_, rfl, p⟩⟩
  | .ret k => return ⟨.done (.constant k), fun _ => ⟨_, rfl, rfl⟩⟩
  | .retA => return ⟨.done s.a, fun p => ⟨_, rfl, p.1⟩⟩
  | _ => return .lost

end Limen.Bpf
