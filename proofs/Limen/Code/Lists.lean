import Limen.Code.Words
import Limen.Spec.Reader

/-! Lists of bytes, in forms that need nothing from Lean's compiled library. -/
namespace Limen

/-- For a short list in front. -/
def append {α} : List α → List α → List α
  | [], rest => rest
  | head :: tail, rest => head :: append tail rest

infixr:65 " +++ " => append

@[simp] theorem append_eq {α} (front rest : List α) : front +++ rest = front ++ rest := by
  induction front <;> simp [append, *]

def count {α} (list : List α) (earlier : Nat := 0) : Nat :=
  match list with
  | [] => earlier
  | _ :: tail => count tail (earlier + 1)

@[simp] theorem count_eq {α} (list : List α) (earlier) : count list earlier = list.length + earlier := by
  induction list generalizing earlier <;> simp [count, *] <;> omega

def pushAll {α} (array : Array α) : List α → Array α
  | [] => array
  | head :: tail => pushAll (array.push head) tail

@[simp] theorem toList_pushAll {α} (array : Array α) (list) : (pushAll array list).toList = array.toList ++ list := by
  induction list generalizing array <;> simp [pushAll, *]

def split32 (k : UInt32) : List UInt8 := [k.toUInt8, (k / 0x100).toUInt8, (k / 0x10000).toUInt8, (k / 0x1000000).toUInt8]

@[simp] theorem join_split32 (k : UInt32) :
    Reader.join32 k.toUInt8 (k / 0x100).toUInt8 (k / 0x10000).toUInt8 (k / 0x1000000).toUInt8 = k := by
  have := k.toNat_lt
  simp [Reader.join32, ← UInt32.toNat_inj]
  omega

/-- For each offset, the bytes from there on. They share their cells. -/
def tails (bytes : Array UInt8) : Array (List UInt8) := go bytes.size [] (.replicate bytes.size [])
where
  go : Nat → List UInt8 → Array (List UInt8) → Array (List UInt8)
    | 0, _, all => all
    | offset + 1, rest, all => go offset (bytes.getD offset 0 :: rest) (all.setIfInBounds offset (bytes.getD offset 0 :: rest))

theorem getD_tails (bytes : Array UInt8) (offset) : (tails bytes).getD offset [] = bytes.toList.drop offset := by
  suffices ∀ start all, start ≤ bytes.size → all.size = bytes.size → (start ≤ offset → all.getD offset [] = bytes.toList.drop offset) →
      (tails.go bytes start (bytes.toList.drop start) all).getD offset [] = bytes.toList.drop offset by
    have := this bytes.size (.replicate bytes.size []) (by omega) (by simp) fun _ => by
      rw [List.drop_eq_nil_of_le (by simpa)]; simp; grind
    rwa [List.drop_eq_nil_of_le (i := bytes.size) (by simp)] at this
  intro start
  induction start with
  | zero => exact fun _ _ _ h => h (by omega)
  | succ start ih =>
    intro all inside size h
    have cell : bytes.getD start 0 :: bytes.toList.drop (start + 1) = bytes.toList.drop start := by
      rw [List.drop_eq_getElem_cons (i := start) (by simp; omega)]; simp [show start < bytes.size by omega]
    rw [tails.go, cell]
    exact ih _ (by omega) (by simpa) (by simp only [Array.getD_eq_getD_getElem?] at *; grind)

end Limen
