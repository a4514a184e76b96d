import Lean
import Limen.Exports
import Limen.Theorems

/-! Prints the axioms of every theorem in `Theorems.lean`, and fails on any but Lean's usual three. -/
open Lean

run_meta do
  let env ← getEnv
  let some index := env.getModuleIdx? `Limen.Theorems | throwError "there is no module of theorems"
  let theorems := env.header.moduleData[index.toNat]!.constants.filter fun constant =>
    constant matches .thmInfo _ && !(privateToUserName constant.name).isInternalDetail
  if theorems.isEmpty then throwError "there are no theorems"
  for name in (theorems.map (·.name)).qsort Name.lt do
    let axioms := (← collectAxioms name).qsort Name.lt
    IO.println s!"{name}: {", ".intercalate (axioms.toList.map toString)}"
    for used in axioms do
      unless [``propext, ``Classical.choice, ``Quot.sound].contains used do
        throwError "{name} rests on the axiom {used}"
