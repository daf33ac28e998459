// The steps, their reasons and the notes. The IR is verified after each step.
// RUN: env PASSWALK_VERIFY_STEPS=1 passwalk trace %s --pass-pipeline='\
// RUN:   tf-functional-to-executor-conversion,tf-executor-break-up-islands,\
// RUN:   tf-executor-island-coarsening,tf-executor-to-functional-conversion' \
// RUN:   | FileCheck %s --implicit-check-not=unreported-changes

!f = tensor<f32>
!var = tensor<!tf_type.resource<tensor<f32>>>

// CHECK: wrap-in-graph {{.*}} Wrapped the 4 ops of func.func @update in one island
// CHECK: wrap-op {{.*}} tf.Identity %alias {{.*}} since it has no side effects.
// CHECK: wrap-op {{.*}} tf.ReadVariableOp %old {{.*}} since no earlier op conflicts with it.
// CHECK: wrap-op {{.*}}: it writes %{{.*}}, and before it tf.ReadVariableOp %old reads %v (which may be the same resource).
// CHECK: wrap-op {{.*}}: it has unknown side effects, and before it tf.AssignVariableOp writes
// CHECK: remove-emptied-island
// CHECK: wait-for-old-island {{.*}} Made tf_executor.fetch also wait
// CHECK: add-fetch-island
// CHECK: open-merged-island {{.*}} the 4 islands
// CHECK-COUNT-4: merge-island
// CHECK: unwrap-island {{.*}} (4 ops)
// CHECK: remove-emptied-graph
func.func @update(%v: !var, %x: !f) -> !f {
  %alias = "tf.Identity"(%v) : (!var) -> !var
  %old = "tf.ReadVariableOp"(%v) : (!var) -> !f
  "tf.AssignVariableOp"(%alias, %x) : (!var, !f) -> ()
  "tf.Beep"() : () -> ()
  return %old : !f
}
