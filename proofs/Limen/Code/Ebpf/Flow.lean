import Limen.Code.Words
import Limen.Spec.Ebpf

/-! Where paths meet, and which registers matter there. This only saves work, so nothing is proved of it. -/
namespace Limen.Ebpf

@[inline] def Operand.reads : Operand → UInt32
  | constant _ => 0
  | register source => single source

/-- For each instruction, the registers that may be read before they are written. `r0` and `r1` always count. -/
def liveness (program : Program) : Array UInt32 := go program.size (Nat.le_refl _) (filled program.size 3)
where
  go : (count : Nat) → count ≤ program.size → Array UInt32 → Array UInt32
    | 0, _, live => live
    | pc + 1, h, live =>
      let next := live.getD (pc + 1) 0
      let here := match program[pc] with
        | .move to operand => next &&& ~~~single to ||| operand.reads
        | .wide to _ => next &&& ~~~single to
        | .load to base .. => next &&& ~~~single to ||| single base
        | .alu _ to operand => next ||| single to ||| operand.reads
        | .mask to _ | .swap to _ => next ||| single to
        | .jump _ left right skip => next ||| live.getD (pc + 1 + skip) 0 ||| single left ||| right.reads
        | .goto skip => live.getD (pc + 1 + skip) 0
        | .secondSlot => next
        | .exit => 0
      go pc (by omega) (live.setIfInBounds pc (here ||| 3))

/-- For each instruction, how many lead to it. -/
def waysIn (program : Program) : Array UInt32 := go program.size (Nat.le_refl _) (filled program.size 0)
where
  add (ways : Array UInt32) (pc : Nat) : Array UInt32 := ways.setIfInBounds pc (ways.getD pc 0 + 1)
  go : (count : Nat) → count ≤ program.size → Array UInt32 → Array UInt32
    | 0, _, ways => ways
    | pc + 1, h, ways =>
      go pc (by omega) <| match program[pc] with
        | .jump _ _ _ skip => add (add ways (pc + 1)) (pc + 1 + skip)
        | .goto skip => add ways (pc + 1 + skip)
        | .exit => ways
        | _ => add ways (pc + 1)

end Limen.Ebpf
