import Limen.Spec.Machine

/-! Loads and byte swaps, as sums of their bytes. -/
namespace Limen
open Ebpf

theorem toNat_swapped_two (value : UInt64) : (swapped value 2).toNat = value.toNat % 256 * 256 + value.toNat / 256 % 256 := by
  simp [swapped]; omega

theorem toNat_swapped_four (value : UInt64) : (swapped value 4).toNat =
    value.toNat % 256 * 16777216 + value.toNat / 256 % 256 * 65536 + value.toNat / 65536 % 256 * 256 + value.toNat / 16777216 % 256 := by
  have (higher byte : UInt64) (_ : higher.toNat < 2 ^ 32) : (256 * higher + byte % 256).toNat = 256 * higher.toNat + byte.toNat % 256 := by
    simp; omega
  have a := this 0 value (by decide)
  have b := this _ (value / 256) (by rw [a]; simp; omega)
  have c := this _ (value / 256 / 256) (by rw [b, a]; simp; omega)
  have d := this _ (value / 256 / 256 / 256) (by rw [c, b, a]; simp; omega)
  simp only [swapped]
  rw [d, c, b, a]; simp [Nat.div_div_eq_div_mul]; omega

theorem toNat_littleEndian (record offset) {bytes} (h : bytes ≤ 3) :
    (littleEndian record offset (bytes + 1)).toNat = (record.getD offset 0).toNat + 256 * (littleEndian record (offset + 1) bytes).toNat ∧
      (littleEndian record offset (bytes + 1)).toNat < 256 ^ (bytes + 1) := by
  have := (record.getD offset 0).toNat_lt
  rw [littleEndian]
  generalize record.getD offset 0 = byte at *
  cases bytes with
  | zero => simp [littleEndian]; omega
  | succ bytes =>
    have := (toNat_littleEndian record (offset + 1) (bytes := bytes) (by omega)).2
    have := Nat.pow_le_pow_right (n := 256) (by omega) h
    rw [Nat.pow_succ (m := bytes + 1)]
    generalize 256 ^ (bytes + 1) = limit at *
    simp; omega

theorem littleEndian_lt (record offset) {bytes} (h : bytes ≤ 4) : (littleEndian record offset bytes).toNat < 256 ^ bytes := by
  cases bytes with
  | zero => simp [littleEndian]
  | succ => exact (toNat_littleEndian record offset (by omega)).2

theorem toUInt32_toUInt64_of_lt {value : UInt64} (h : value.toNat < 2 ^ 32) : value.toUInt32.toUInt64 = value := by
  simp [← UInt64.toNat_inj]; omega

theorem swapped_littleEndian (record offset) {bytes} (h : bytes ≤ 4) (higher) :
    swapped (littleEndian record offset bytes) bytes higher = bigEndian record offset bytes higher := by
  induction bytes generalizing offset higher with
  | zero => rfl
  | succ bytes ih =>
    have sum := (toNat_littleEndian record offset (bytes := bytes) (by omega)).1
    have := (record.getD offset 0).toNat_lt
    rw [swapped, bigEndian, ← ih _ (by omega)]
    generalize record.getD offset 0 = byte at *
    congr 1
    · simp [← UInt64.toNat_inj, sum]; omega
    · congr 1; simp [← UInt64.toNat_inj, sum]

end Limen
