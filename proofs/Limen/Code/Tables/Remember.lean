import Limen.Code.Tables.Least

/-! A search that reads no varying bit goes the same way for every packet of a connection. -/
namespace Limen.Tables

theorem SameConnection.masked {a b : Input} (same : SameConnection a b) {word mask : UInt32}
    (steady : mask &&& varyingBits word = 0) : a word &&& mask = b word &&& mask := by
  have same := congrArg UInt32.toBitVec (same word)
  have steady := congrArg UInt32.toBitVec steady
  refine UInt32.toBitVec_inj.1 (BitVec.eq_of_getElem_eq fun i inside => ?_)
  have same := congrArg (·[i]) same
  have steady := congrArg (·[i]) steady
  simp at same steady ⊢
  grind

theorem SameConnection.named {a b : Input} (same : SameConnection a b) (name) :
    SameConnection (withName a name) (withName b name) := fun word => by
  unfold withName
  split
  · rfl
  · exact same word

theorem walk_steady {cells a b ref steps} (same : SameConnection a b) (steady : walkVaries cells a ref steps = false) :
    walk cells b ref steps = walk cells a ref steps := by
  induction steps generalizing ref with
  | zero => rfl
  | succ steps ih =>
    unfold walk
    split
    next inner =>
      simp only [walkVaries, if_pos inner, Bool.or_eq_false_iff] at steady
      have step : follow cells b ref = follow cells a ref := by
        simp only [follow]
        split
        next has => rw [same.masked (by simpa [has] using steady.1)]
        next => rfl
      rw [step, ih steady.2]
    next => rfl

def Search.Alike (a b : Search) : Prop := SameConnection a.words b.words ∧ a.least = b.least

theorem walkRoot_steady {cells names root} {a b : Search} (alike : a.Alike b)
    (steady : rootVaries cells names a.words root = false) :
    (walkRoot cells names a root).Alike (walkRoot cells names b root) := by
  simp only [rootVaries, Bool.or_eq_false_iff] at steady
  obtain ⟨first, named⟩ := steady
  simp only [walkRoot, walk_steady alike.1 first]
  clear first
  generalize walk cells a.words root MAX_DEPTH = reached at named
  split
  next needsNames =>
    rw [if_pos needsNames] at named
    induction names generalizing a b with
    | nil => exact alike
    | cons name rest ih =>
      simp only [List.any_cons, Bool.or_eq_false_iff] at named
      refine ih ⟨alike.1.named name, ?_⟩ (by simpa only [withName_twice] using named.2)
      simp only [alike.2, walk_steady (alike.1.named name) named.1]
  next => exact ⟨alike.1, by simp only [alike.2]⟩

theorem search_steady {cells names roots} {a b : Search} (alike : a.Alike b)
    (steady : searchVaries cells names a roots = false) :
    (roots.foldl (walkRoot cells names) a).least = (roots.foldl (walkRoot cells names) b).least := by
  induction roots generalizing a b with
  | nil => exact alike.2
  | cons root rest ih =>
    simp only [searchVaries, Bool.or_eq_false_iff] at steady
    exact ih (walkRoot_steady alike steady.1) steady.2

theorem decide_steady {cells layer toDevice words later names} (same : SameConnection words later)
    (steady : varies cells layer toDevice words names = false) :
    decide cells layer toDevice later names = decide cells layer toDevice words names := by
  simp only [decide, search_steady (b := ⟨later, REF_NONE⟩) (a := ⟨words, REF_NONE⟩) ⟨same, rfl⟩ steady]

end Limen.Tables
