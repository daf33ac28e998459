// A pass is not listed for what any driver does, unless that is its job.

// RUN: passwalk repl %s -c 'applicable' | FileCheck %s \
// RUN:   --implicit-check-not='{{^(acc|linalg|tosa|xegpu)-.*}} → '
// CHECK-DAG: {{^}}canonicalize 10 → 6 ops
// CHECK-DAG: {{^}}cse 10 → 9 ops
// CHECK-DAG: {{^}}sccp
// CHECK-DAG: {{^}}math-uplift-to-fma 10 → 5 ops
// CHECK:     would change this IR
// CHECK:     Would only fold constants or drop dead ops, {{[0-9]+}}:

func.func @main(%x: f32) -> f32 {
  %dead = arith.negf %x : f32
  %product = arith.mulf %x, %x fastmath<contract> : f32
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %three = arith.addf %one, %two : f32
  %six = arith.mulf %three, %two : f32
  %sum = arith.addf %product, %six fastmath<contract> : f32
  return %sum : f32
}
