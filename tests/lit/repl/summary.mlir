// `run` ends on the summary, and every command then still means the last step.
// RUN: passwalk repl %S/../Inputs/long-pass.mlir -c 'run wrap-islands; why; step; back; undo' \
// RUN:   | FileCheck %s --check-prefix=LANDS
// LANDS:      In all  32 steps in 2 passes, 33 → 95 ops +62
// LANDS-NEXT:   ops  tf_executor.island  0 → 30
// LANDS:      28 × wrap-op  Gave an op an island of its own; it needs no control edge, since it has no side effects.
// LANDS-NEXT:   as in step 4: Gave tf.Mul %a0 an island
// LANDS-NEXT:  2 × wrap-op  Gave tf.ReadVariableOp an island of its own; it needs no control edge, since no earlier op conflicts with it.
// LANDS:      step 32 of 32
// LANDS:      This is the last step
// LANDS-NEXT: step 31 of 32
// LANDS-NOT:  stays in the walk

// RUN: passwalk repl %S/../Inputs/long-pass.mlir \
// RUN:   -c 'explore wrap-islands; step; summary tf-executor-break-up-islands; step; alike; alike; alike prev; summary 1; summary off' \
// RUN:   | FileCheck %s --check-prefix=MOVES
// MOVES:      In all
// MOVES:      step 1 of 32
// MOVES:      tf-executor-break-up-islands  31 steps
// MOVES:      step 2 of 32
// MOVES:      step 3 of 32
// MOVES:      No later step of this pass is like this one.
// MOVES-NEXT: step 2 of 32
// MOVES:      1 × wrap-in-graph
// MOVES:      step 1 of 32

// A branch that left a pass in its middle summarizes just its own part of it.
// RUN: passwalk repl %S/../Inputs/long-pass.mlir -c 'start wrap-islands; goto 6; start canonicalize; summary 6' \
// RUN:   | FileCheck %s --check-prefix=PART
// PART: tf-executor-break-up-islands  5 of 31 steps
// PART: 3 × wrap-op

// A few steps in a small graph open on the first of them.
// RUN: passwalk repl %{samples}/tour.mlir -c 'explore fold' | FileCheck %s --check-prefix=FEW
// FEW:      tf-constant-fold  2 steps
// FEW-NEXT: step 1 of 2

// `export` draws the step after `run`, and the summary once that was asked for.
// RUN: passwalk repl %{samples}/tour.mlir -c 'run fold; export %t.step.svg; summary; export %t.pass.svg'
// RUN: grep -q 'Step 2 of 2' %t.step.svg
// RUN: grep -q '16 → 13 ops, by 2 steps' %t.pass.svg

// RUN: passwalk render %{samples}/tour.mlir --pass-pipeline fold,wrap-islands --summary --step 1 -o %t.json
// RUN: python3 -c 'import json, sys; print(*sorted(n["op"] for n in json.load(sys.stdin)["nodes"] if n["status"] == "removed" and n["op"] != "tf.Const"))' \
// RUN:   < %t.json | grep -x 'tf.RealDiv tf.Sqrt'

// RUN: passwalk repl %s -c 'run canonicalize; housekeeping skip; back; step; goto 1; break erase-dead-op; step' \
// RUN:   | FileCheck %s --check-prefix=TIDY
// TIDY:      1 × fold
// TIDY-NEXT: housekeeping  2 erase-dead-op
// TIDY-NEXT: step 1 of 3  fold
// TIDY:      step 3 of 3
// TIDY:      step 1 of 3
// TIDY:      step 2 of 3  erase-dead-op

// RUN: passwalk trace %s --pass-pipeline canonicalize --summary --json | python3 -m json.tool --compact \
// RUN:   | FileCheck %s --check-prefix=JSON
// JSON:      "summary":{"added":0,"removed":3,"changed":1,"moved":0,"dialects":[{"name":"arith","before":3,"after":0}]
// JSON-SAME: {"rule":"erase-dead-op","why":"Erased arith.muli: nothing uses it, and it has no side effects.","count":2,"housekeeping":true,"example":"Erased arith.muli
// JSON-SAME: "steps":[2,3]}

// A reload keeps the summary, from which `step` goes to the first step.
// RUN: passwalk repl %s -c 'start canonicalize; summary; reload; step' \
// RUN:   | FileCheck %s --check-prefix=RELOAD
// RELOAD: step 3 of 3
// RELOAD: step 1 of 3

// RUN: not passwalk repl %s -c 'summary' 2>&1 | grep 'no pass has run yet'
// RUN: not passwalk repl %s -c 'run cse; summary csee' 2>&1 | grep "did you mean 'cse'"

func.func @main(%x: i32) -> i32 {
  %same = arith.andi %x, %x : i32
  %dead = arith.muli %x, %x : i32
  %deader = arith.muli %dead, %x : i32
  return %same : i32
}
