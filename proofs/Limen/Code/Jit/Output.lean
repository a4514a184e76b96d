import Limen.Code.Jit.Steps
import Limen.Code.Lists

/-!
Code is written from its end. A label is how much had been written when it was made, and every jump
goes forward, so its distance is known and nothing is patched afterwards.
-/
namespace Limen.Jit
variable {Piece : Type} [Backend Piece]

structure Output (Piece : Type) where
  code : List Piece
  length : Nat

@[inline] def Output.put (out : Output Piece) (framed : Bool) (step : Step) : Output Piece :=
  let pieces := Backend.write framed step
  ⟨pieces +++ out.code, count pieces out.length⟩

/-- The jumps of these steps name labels. -/
@[specialize] def Output.putAll (out : Output Piece) (framed : Bool) : List Step → Output Piece
  | [] => out
  | step :: rest =>
    let out := out.putAll framed rest
    match step with
    | .branch test when label => out.put framed (.branch test when (out.length - label))
    | .jump label => if label = out.length then out else out.put framed (.jump (out.length - label))
    | step => out.put framed step

/-- The steps end by returning `value`, or at a label that is `fine` in that state. -/
def Achieve (setting : Setting) (value : UInt32) (fine : Nat → State → Prop) : List Step → State → Prop
  | [], _ => False
  | .act action :: rest, s => ∃ next, action.run setting s = some next ∧ Achieve setting value fine rest next
  | .branch test when label :: rest, s =>
    ∃ result, test.run setting s = some result ∧ if result = when then fine label s else Achieve setting value fine rest s
  | .jump label :: _, s => fine label s
  | .ret :: _, s => s.bpf.a = value

def Output.Leads (out : Output Piece) (good : List Piece → State → Prop) (label : Nat) (s : State) : Prop :=
  label ≤ out.length ∧ good (out.code.drop (out.length - label)) s

variable {setting : Setting} {value : UInt32} {most : Nat} {good : List Piece → State → Prop}

theorem Output.Leads.put {out : Output Piece} {label s} (h : out.Leads good label s) (framed step) :
    (out.put framed step).Leads good label s := by
  simp only [Leads, Output.put, append_eq, count_eq] at *
  rw [Nat.add_sub_assoc h.1, List.drop_length_add_append]
  exact ⟨by omega, h.2⟩

theorem Output.Leads.putAll {out : Output Piece} {label s} (h : out.Leads good label s) (framed steps) :
    (out.putAll framed steps).Leads good label s := by
  induction steps with
  | nil => exact h
  | cons step rest ih =>
    simp only [Output.putAll]
    repeat' split
    all_goals first | exact ih | exact ih.put ..

theorem Obeys.length (obeys : Obeys setting value most good) (out : Output Piece) (steps) :
    (out.putAll setting.framed steps).length ≤ out.length + most * steps.length := by
  induction steps with
  | nil => exact Nat.le_refl _
  | cons step rest ih =>
    have (step : Step) : ((out.putAll setting.framed rest).put setting.framed step).length ≤ out.length + most * (rest.length + 1) := by
      have := obeys.short step
      simp only [Output.put, count_eq, Nat.mul_succ]; omega
    cases step <;> simp only [Output.putAll] <;> (try split) <;> first | exact this _ | (simp only [List.length_cons, Nat.mul_succ]; omega)

theorem Obeys.achieve (obeys : Obeys setting value most good) {out : Output Piece} {steps s}
    (small : out.length + most * steps.length ≤ most * 2 ^ 22) (h : Achieve setting value (out.Leads good) steps s) :
    good (out.putAll setting.framed steps).code s := by
  induction steps generalizing s with
  | nil => contradiction
  | cons step rest ih =>
    rw [List.length_cons, Nat.mul_add most, Nat.mul_one] at small
    have near := obeys.length out rest
    have ih := fun {s} => @ih s (by omega)
    cases step with
    | act action =>
      obtain ⟨_, ran, h⟩ := h
      simpa [Output.putAll, Output.put] using obeys.act ran (ih h)
    | branch test when label =>
      obtain ⟨_, ran, h⟩ := h
      simp only [Output.putAll, Output.put, append_eq]
      refine obeys.branch ran (by omega) ?_
      split at h <;> simp only [*, if_true, if_false]
      exact (h.putAll ..).2
    | jump label =>
      have leads := (Output.Leads.putAll h setting.framed rest).2
      simp only [Output.putAll, Output.put, append_eq]
      split
      · simpa [*] using leads
      · exact obeys.jump (by omega) leads
    | ret => simpa [Output.putAll, Output.put] using obeys.ret h

end Limen.Jit
