import Limen.Code.Evaluate
import Limen.Spec.Record

/-! `RecordPolicy.verdict`, with each word worked out once. -/
namespace Limen.Ebpf

def RecordPolicy.evaluate (policy : RecordPolicy) (record : Record) : UInt32 :=
  policy.toPolicy.evaluate (policy.words.foldl (fun words term => words.push (term.value record).toUInt32) #[])

theorem RecordPolicy.evaluate_eq {policy : RecordPolicy} (few : policy.words.size ≤ 0x10000) (record) :
    policy.evaluate record = policy.verdict record := by
  rw [evaluate, Policy.evaluate_eq, verdict]
  congr 1
  funext index
  cases h : policy.words[index.toNat]? <;> simp [Input.of, input, h, UInt32.lt_iff_toNat_lt]
  grind

end Limen.Ebpf
