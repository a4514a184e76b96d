import Limen.Code.Jit.Output
import Limen.Code.Jit.Swaps

/-! From one instruction of classic BPF to steps. -/
namespace Limen.Jit
open Bpf (Size Register Instruction Use)

/-- What an instruction needs to know of its surroundings. -/
structure Site where
  use : Use
  /-- If there is one, the instruction's constant is written only as two numbers that hide it. -/
  key : Option UInt32
  /-- The labels of the code that comes next, and of code that returns 0. -/
  (here reject : Nat)

def fromNetworkOrder (rest : List Step) : Size → List Step
  | .byte => rest
  | .half => .act .swapHalf :: rest
  | .word => .act .swapWord :: rest

namespace Site
variable (site : Site)

@[inline] def constant (k : UInt32) (use : Source → List Step) : List Step :=
  match site.key with
  | none => use (.k k)
  | some key => .act (.unblind (k ^^^ key) key) :: use .t

@[inline] def operand (operand : Bpf.Operand) (use : Source → List Step) : List Step :=
  match operand with
  | .k k => site.constant k use
  | .x => use .x

/-- A system call is always whole, and is in the machine's own order. -/
def read (size : Size) (to : Register) (offset : Offset) (rest : List Step) : List Step :=
  match site.use with
  | .seccomp => .act (.load size to offset) :: rest
  | .socket => .branch (.beyond size offset) true site.reject :: .act (.load size to offset) :: fromNetworkOrder rest size

def readAt (size : Size) (to : Register) (k : UInt32) (rest : List Step) : List Step :=
  if site.key.isNone ∧ k < 0x10000 then site.read size to (.k k) rest
  else .act (.unblind (k ^^^ site.key.getD 0) (site.key.getD 0)) :: site.read size to .t rest

end Site

/-- `yes` and `no` are the labels of `Instruction.skips`. -/
def lower (site : Site) (yes no : Nat) (instruction : Instruction) : List Step :=
  let next := [.jump yes]
  match instruction with
  | .load size k => if k < 0xfffff000 then site.readAt size .a k next else [.jump site.reject]
  | .loadIndexed size k => site.constant k fun k => .act (.index k) :: site.read size .a .t next
  | .loadHeaderLength k => site.readAt .byte .x k (.act .headerLength :: next)
  | .constant to k => site.constant k fun k => .act (.move to k) :: next
  | .length to => .act (.length to) :: next
  | .fetch to slot => .act (.fetch to slot) :: next
  | .store source slot => .act (.store source slot) :: next
  | .alu operation (.k k) => site.constant k fun k => .act (.alu operation k) :: next
  | .alu operation .x =>
    if operation.divides then .branch .xIsZero true site.reject :: .act (.alu operation .x) :: next
    else .act (.alu operation .x) :: next
  | .neg => .act .neg :: next
  | .tax => .act .tax :: next
  | .txa => .act (.move .a .x) :: next
  | .goto _ => next
  | .jump comparison operand _ _ => site.operand operand fun source =>
    if yes = site.here then .branch (.compare comparison source) false no :: next
    else [.branch (.compare comparison source) true yes, .jump no]
  | .ret k => site.constant k fun k => [.act (.move .a k), .ret]
  | .retA => [.ret]

theorem length_lower (site yes no instruction) : (lower site yes no instruction).length ≤ 6 := by
  unfold lower
  simp only [Site.operand, Site.constant, Site.readAt, Site.read, fromNetworkOrder]
  repeat' split
  all_goals simp

@[inline] def _root_.Limen.Bpf.Instruction.usesScratch (instruction : Instruction) : Bool :=
  instruction matches .fetch .. | .store ..

/-- What the program sees of the function's arguments. -/
def Setting.Gives (setting : Setting) (data : Bpf.Data) : Use → Prop
  | .seccomp => data = Bpf.call (.ofBytes setting.input) ∧ setting.input.size = 64 ∧ setting.wire = 64
  | .socket => data = Bpf.captured setting.input setting.wire ∧ setting.input.size < 2 ^ 32

variable {setting : Setting} {value : UInt32} {fine : Nat → State → Prop} {site : Site}

theorem achieve_constant {k use s} (h : ∀ source t, source.value ⟨s.bpf, t⟩ = some k → Achieve setting value fine (use source) ⟨s.bpf, t⟩) :
    Achieve setting value fine (site.constant k use) s := by
  unfold Site.constant
  split
  · exact h _ s.t rfl
  · exact ⟨_, rfl, h _ _ (by simp [Source.value, UInt32.xor_assoc])⟩

theorem read_captured {input : Array UInt8} (small : input.size < 2 ^ 32) (wire size offset) :
    (Bpf.captured input wire).read size offset =
      if offset.toNat + size.bytes ≤ input.size then .value (Ebpf.bigEndian input offset.toNat size.bytes).toUInt32 else .absent := by
  have := offset.toNat_lt
  have : size.bytes ≤ 4 := by cases size <;> decide
  simp only [Bpf.Data.read]
  congr 1
  simp [UInt64.le_iff_toNat_le]; omega

theorem achieve_fromNetworkOrder {size : Size} {rest offset} {s : Bpf.State}
    (h : Achieve setting value fine rest ⟨s.set .a (Ebpf.bigEndian setting.input offset size.bytes).toUInt32, none⟩) :
    Achieve setting value fine (fromNetworkOrder rest size)
      ⟨s.set .a (Ebpf.littleEndian setting.input offset size.bytes).toUInt32, none⟩ := by
  have small := littleEndian_lt setting.input offset (bytes := size.bytes) (by cases size <;> decide)
  cases size with
  | byte => simpa [fromNetworkOrder, Size.bytes, Ebpf.littleEndian, Ebpf.bigEndian] using h
  | half | word =>
    rw [← swapped_littleEndian _ _ (by decide)] at h
    generalize Ebpf.littleEndian .. = loaded at *
    simp only [Size.bytes] at small
    have narrow := toUInt32_toUInt64_of_lt (value := loaded) (by omega)
    refine ⟨_, ?_, h⟩
    simp only [Action.run, Bpf.State.set, narrow, Size.bytes]
    try exact if_pos (by simp [UInt32.lt_iff_toNat_lt]; omega)

/-- What must follow a read. -/
def AfterRead (setting : Setting) (value : UInt32) (fine : Nat → State → Prop) (site : Site) (to : Register) (rest : List Step)
    (s : Bpf.State) : Bpf.Read → Prop
  | .value loaded => Achieve setting value fine rest ⟨s.set to loaded, none⟩
  | .absent => ∀ t, fine site.reject ⟨s, t⟩
  | .illegal => False

theorem achieve_read {data size to offset k rest s} (gives : setting.Gives data site.use) (swappable : to = .a ∨ size = .byte)
    (given : offset.value s = some k) (h : AfterRead setting value fine site to rest s.bpf (data.read size k)) :
    Achieve setting value fine (site.read size to offset rest) s := by
  unfold Site.read
  split <;> rename_i use <;> rw [use] at gives
  · obtain ⟨rfl, whole, _⟩ := gives
    simp only [Bpf.Data.read] at h
    split at h
    · obtain ⟨rfl, legal⟩ := ‹_ ∧ _›
      have : k.toNat < 64 ∧ k.toNat % 4 = 0 := by simpa [UInt32.lt_iff_toNat_lt, ← UInt32.toNat_inj] using legal
      refine ⟨_, ?_, h⟩
      simp [Action.run, given, Size.bytes, Input.ofBytes, whole, show 4 * (k.toNat / 4) = k.toNat by omega, show k.toNat ≤ 60 by omega]
    · contradiction
  · rw [gives.1, read_captured gives.2] at h
    refine ⟨_, by rw [Test.run, given]; rfl, ?_⟩
    split at h <;> rename_i inside
    · rw [if_neg (by simpa using inside)]
      refine ⟨_, by rw [Action.run, given]; exact if_pos inside, ?_⟩
      obtain rfl | rfl := swappable
      · exact achieve_fromNetworkOrder h
      · simpa [AfterRead, fromNetworkOrder, Size.bytes, Ebpf.littleEndian, Ebpf.bigEndian] using h
    · rw [if_pos (by simpa using inside)]
      exact h s.t

theorem achieve_readAt {data size to k rest s} (gives : setting.Gives data site.use) (swappable : to = .a ∨ size = .byte)
    (h : AfterRead setting value fine site to rest s.bpf (data.read size k)) : Achieve setting value fine (site.readAt size to k rest) s := by
  unfold Site.readAt
  split
  · exact achieve_read gives swappable (by simp_all [Offset.value]) h
  · exact ⟨_, rfl, achieve_read gives swappable (by simp [Offset.value, UInt32.xor_assoc]) h⟩

/-- The labels take care of whatever the specification does next. -/
def Continues (value : UInt32) (fine : Nat → State → Prop) (instruction : Instruction) (yes no : Nat) : Bpf.Step → Prop
  | .next skip s => ∀ t, (skip = instruction.skips.1 → fine yes ⟨s, t⟩) ∧ (skip = instruction.skips.2 → fine no ⟨s, t⟩)
  | .done result => result = value
  | .fault _ => False

theorem achieve_lower {data yes no} {instruction : Instruction} {s : State} (gives : setting.Gives data site.use)
    (framed : instruction.usesScratch → setting.framed) (rejects : value = 0 → ∀ s, fine site.reject s)
    (h : Continues value fine instruction yes no (Bpf.step (data := data) s.bpf instruction)) :
    Achieve setting value fine (lower site yes no instruction) s := by
  have loads {read : Bpf.Read} (skips : 0 = instruction.skips.1) (h : Continues value fine instruction yes no (read.into (s.bpf.set .a))) :
      AfterRead setting value fine site .a [.jump yes] s.bpf read := by
    cases read with
    | value => exact (h _).1 skips
    | absent => exact fun _ => rejects h.symm _
    | illegal => exact h
  cases instruction with simp only [lower, Bpf.step] at h ⊢
  | load size k =>
    split <;> rename_i near <;> simp only [near, if_true, if_false] at h
    · exact achieve_readAt gives (.inl rfl) (loads rfl h)
    · cases use : site.use <;> rw [use] at gives <;> rw [gives.1] at h
      · contradiction
      · exact rejects h.symm _
  | loadIndexed size k =>
    exact achieve_constant fun source t given =>
      ⟨⟨s.bpf, some (s.bpf.x + k)⟩, by rw [Action.run, given]; rfl, achieve_read gives (.inl rfl) rfl (loads rfl h)⟩
  | loadHeaderLength k =>
    refine achieve_readAt gives (.inr rfl) ?_
    generalize data.read .byte k = read at h
    cases read with
    | value => exact ⟨_, rfl, (h _).1 rfl⟩
    | absent => exact fun _ => rejects h.symm _
    | illegal => exact h
  | constant to k => exact achieve_constant fun source t given => ⟨_, by rw [Action.run, given]; rfl, (h _).1 rfl⟩
  | length to =>
    have : data.length = setting.wire := by
      cases use : site.use <;> rw [use] at gives <;> rw [gives.1]
      · exact gives.2.2.symm
      · rfl
    exact ⟨_, rfl, this ▸ (h _).1 rfl⟩
  | fetch to slot =>
    split at h <;> try contradiction
    exact ⟨_, by simp [Action.run, framed rfl, *], (h none).1 rfl⟩
  | store source slot =>
    split at h <;> try contradiction
    exact ⟨_, dif_pos ⟨framed rfl, ‹_›⟩, (h none).1 rfl⟩
  | alu operation operand =>
    cases operand <;> simp only at h ⊢
    · repeat' split at h
      all_goals try contradiction
      exact achieve_constant fun source t given => ⟨_, by rw [Action.run, given]; exact if_neg (by simp_all), (h _).1 rfl⟩
    · split at h <;> split <;> simp_all [Achieve, Test.run, Action.run, Source.value, Continues, Instruction.skips]
  | neg | tax | txa => exact ⟨_, rfl, (h _).1 rfl⟩
  | goto => exact (h _).1 rfl
  | jump comparison operand =>
    have (source : Source) (t) (given : source.value ⟨s.bpf, t⟩ = some (s.bpf.operand operand)) : Achieve setting value fine
        (if yes = site.here then [.branch (.compare comparison source) false no, .jump yes]
          else [.branch (.compare comparison source) true yes, .jump no]) ⟨s.bpf, t⟩ := by
      have h := h t
      split <;> refine ⟨_, by rw [Test.run, given]; rfl, ?_⟩ <;> cases holds : comparison.holds s.bpf.a (s.bpf.operand operand) <;>
        simp only [holds] at h <;> first | exact h.1 rfl | exact h.2 rfl
    cases operand
    · exact achieve_constant this
    · exact this _ _ rfl
  | ret k => exact achieve_constant fun source t given => ⟨⟨s.bpf.set .a k, none⟩, by rw [Action.run, given]; rfl, h⟩
  | retA => exact h

end Limen.Jit
