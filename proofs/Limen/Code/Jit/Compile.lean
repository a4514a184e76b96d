import Limen.Code.Bpf.SafetyProof
import Limen.Code.Diag.Translate
import Limen.Code.Jit.Arm.Proof
import Limen.Code.Jit.X86.Proof

/-! The JIT, for either processor. It cannot fail. -/
namespace Limen
open Jit

def Processor.compile : Processor → Job → Array UInt8
  | x86 => X86.compile
  | arm => Arm.compile

/-- For listings: how many bytes before the end each instruction's code starts. -/
def Processor.labels (job : Job) : Processor → Array UInt32
  | x86 => (labelledBody (Piece := UInt8) job job.framed).2.foldl (fun all label => all.push (.ofNat label)) #[]
  | arm => (labelledBody (Piece := UInt32) job job.framed).2.foldl (fun all label => all.push (.ofNat (4 * label))) #[]

theorem Processor.compile_returns (processor : Processor) {job : Job} {input wire data value}
    (gives : input.size < 2 ^ 32 → Setting.Gives ⟨input, wire, job.framed⟩ data job.use) (small : job.program.size ≤ 2 ^ 19)
    (ran : Bpf.runOn data job.program = .ok value) : processor.Returns (processor.compile job) input wire value := by
  cases processor
  · exact X86.compile_returns gives small ran
  · exact Arm.compile_returns gives small ran

theorem Jit.size_vetted {use bytes program} (h : Bpf.vet use bytes = .ok program) : program.size ≤ 2 ^ 19 := by
  have := (Bpf.vet_ok h).2
  grind [Bpf.firstFlaw]

theorem Jit.supplies_captured (input wire) : Bpf.Use.socket.Supplies (Bpf.captured input wire) :=
  ⟨fun _ _ => by simp only [Bpf.Data.read]; split <;> nofun, fun _ _ _ _ => nofun⟩

end Limen
