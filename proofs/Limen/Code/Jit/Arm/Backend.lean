import Limen.Code.Jit.Arm.Assemble
import Limen.Code.Jit.Body

/-!
Steps as AArch64. `a`, `x` and `t` are `w0`, `w4` and `w5`. The input is at `x3`, its lengths stay in
`w1` and `x2`, and `w6` and `w7` are spare. Only code that uses scratch memory moves the stack pointer.
-/
namespace Limen.Arm
open Jit

@[inline] def _root_.Limen.Bpf.Register.arm : Bpf.Register → Nat
  | .a => 0
  | .x => 4

def _root_.Limen.Bpf.Size.log : Bpf.Size → Nat
  | .byte => 0 | .half => 1 | .word => 2

def constant (to : Nat) (k : UInt32) : List Instruction :=
  if k < 0x10000 then [.movz to k.toNat false]
  else if k % 0x10000 = 0 then [.movz to (k / 0x10000).toNat true]
  else [.movz to (k % 0x10000).toNat false, .movk to (k / 0x10000).toNat]

@[inline] def copy (to source : Nat) : Instruction := .alu .orr to 31 source

/-- The register that holds a source, once `prepare` has run. -/
def holder : Source → Nat
  | .k _ => 6 | .x => 4 | .t => 5

def prepare : Source → List Instruction
  | .k value => constant 6 value
  | _ => []

def alu (source : Nat) : Bpf.Operation → List Instruction
  | .add => [.alu .add 0 0 source] | .sub => [.alu .sub 0 0 source]
  | .or => [.alu .orr 0 0 source] | .and => [.alu .and 0 0 source] | .xor => [.alu .eor 0 0 source]
  | .lsh => [.alu .lslv 0 0 source] | .rsh => [.alu .lsrv 0 0 source]
  | .mul => [.madd false 0 0 source 31]
  | .div => [.alu .udiv 0 0 source]
  | .mod => [.alu .udiv 7 0 source, .madd true 0 7 source 0]

def act : Action → List Instruction
  | .move to (.k value) => constant to.arm value
  | .move to source => [copy to.arm (holder source)]
  | .tax => [copy 4 0]
  | .length to => [copy to.arm 1]
  | .unblind masked key => constant 5 masked +++ constant 6 key +++ [.alu .eor 5 5 6]
  | .index source => prepare source +++ [.alu .add 5 4 (holder source)]
  | .alu operation source => prepare source +++ alu (holder source) operation
  | .neg => [.alu .sub 0 31 0]
  | .load size to (.k offset) =>
    if offset < 0x100 then [.ldur size.log to.arm 3 offset.toNat] else constant 6 offset +++ [.ldr size.log to.arm 3 6]
  | .load size to .t => [.ldr size.log to.arm 3 5]
  | .swapHalf => [.rev16 0 0]
  | .swapWord => [.rev 0 0]
  | .headerLength => [.movz 6 0xf false, .movz 7 2 false, .alu .and 4 4 6, .alu .lslv 4 4 7]
  | .fetch to slot => [.ldur 2 to.arm 31 (4 * (slot % 16).toNat)]
  | .store source slot => [.stur source.arm 31 (4 * (slot % 16).toNat)]

def compareWith (left : Nat) (k : UInt32) : List Instruction :=
  if k < 0x1000 then [.cmpImmediate left k.toNat] else constant 6 k +++ [.cmp left 6]

def setFlags : Test → List Instruction
  | .compare .set source => prepare source +++ [.tst 0 (holder source)]
  | .compare _ (.k value) => compareWith 0 value
  | .compare _ source => [.cmp 0 (holder source)]
  | .xIsZero => [.tst 4 4]
  | .beyond size (.k offset) => compareWith 2 (offset + .ofNat size.bytes)
  | .beyond size .t => [.add64 6 5 size.bytes, .cmp64 2 6]

/-- The condition, and whether it holds when the test passes. -/
@[inline] def conditionOf : Test → Condition × Bool
  | .compare .eq _ | .xIsZero => (.eq, true)
  | .compare .set _ => (.eq, false)
  | .compare .gt _ => (.hi, true)
  | .compare .ge _ => (.hs, true)
  | .beyond .. => (.hs, false)

/-- A conditional branch reaches only a megabyte. -/
def branch (condition : Condition) (negated : Bool) (distance : Nat) : List Instruction :=
  if distance < 0x3ffff then [.bcond condition negated (distance + 1)] else [.bcond condition (!negated) 2, .b (distance + 1)]

def write (framed : Bool) : Step → List Instruction
  | .act action => act action
  | .branch test when distance => setFlags test +++ branch (conditionOf test).1 ((conditionOf test).2 != when) distance
  | .jump distance => [.b (distance + 1)]
  | .ret => if framed then [.add64 31 31 64, .ret] else [.ret]

@[inline] instance : Backend UInt32 := ⟨fun framed step => assemble (write framed step)⟩

def prologue (framed : Bool) : List Instruction :=
  (if framed then [.sub64 31 31 64] else []) +++ [.add64 3 0 0, copy 2 2, .movz 0 0 false, .movz 4 0 false]

def compile (job : Job) : Array UInt8 := pushWords #[] (assemble (prologue job.framed) +++ body job job.framed)

end Limen.Arm
