// RUN: passwalk opt %s --split-input-file --verify-diagnostics

func.func @op_outside_island() {
  tf_executor.graph {
    // expected-error @+1 {{cannot stand directly in a tf_executor.graph}}
    "tf.NoOp"() : () -> ()
  }
  return
}

// -----

func.func @island_outside_graph() {
  // expected-error @+1 {{expects parent op 'tf_executor.graph'}}
  %done = tf_executor.island {}
  return
}

// -----

func.func @graph_without_block() {
  // expected-error @+1 {{region with 1 blocks}}
  "tf_executor.graph"() ({}) : () -> ()
  return
}

// -----

func.func @graph_result(%x: tensor<f32>) {
  %r = "tf_executor.graph"() ({
    // expected-error @+1 {{operand #0 is 'tensor<f32>', but its tf_executor.graph gives 'tensor<i32>'}}
    tf_executor.fetch %x : tensor<f32>
  }) : () -> tensor<i32>
  return
}

// -----

func.func @data_after_control(%x: tensor<f32>) {
  tf_executor.graph {
    %done = tf_executor.island {}
    // expected-error @+1 {{controls come last}}
    tf_executor.fetch %done, %x : !tf_executor.control, tensor<f32>
  }
  return
}

// -----

func.func @island_without_control() {
  tf_executor.graph {
    // expected-error @+1 {{expected 1 or more results}}
    "tf_executor.island"() ({ tf_executor.yield }) : () -> ()
  }
  return
}

// -----

func.func @yield_count(%x: tensor<f32>) {
  tf_executor.graph {
    %done = "tf_executor.island"() ({
      // expected-error @+1 {{has 1 data operand(s), but its tf_executor.island has 0}}
      tf_executor.yield %x : tensor<f32>
    }) : () -> !tf_executor.control
  }
  return
}

// -----

func.func @yielded_control() {
  tf_executor.graph {
    %done = tf_executor.island {}
    %r:2 = tf_executor.island {
      // expected-error @+1 {{cannot hand over a control}}
      tf_executor.yield %done : !tf_executor.control
    }
  }
  return
}

// -----

func.func @merge_of_nothing() {
  tf_executor.graph {
    // expected-error @+1 {{needs a data operand}}
    %r:3 = "tf_executor.Merge"() : () -> (tensor<f32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @switch_changes_type(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    // expected-error @+1 {{cannot forward}}
    %r:3 = tf_executor.Switch %x, %p : (tensor<f32>, tensor<i1>) -> (tensor<i32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @absurd_switch(%x: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    // expected-error @+1 {{can have 0 to 1048576 outputs}}
    %r = tf_executor._SwitchN %x, %i of 99999999999 : tensor<f32>
  }
  return
}

// -----

func.func @source_without_sink() {
  tf_executor.graph {
    // expected-error @+1 {{needs exactly one user of its token}}
    %r:3 = tf_executor.NextIteration.Source : tensor<f32>
  }
  return
}

// -----

func.func @sink_without_source(%x: tensor<f32>, %token: !tf_executor.token) {
  tf_executor.graph {
    // expected-error @+1 {{needs the token of a NextIteration.Source}}
    tf_executor.NextIteration.Sink[%token] %x : tensor<f32>
  }
  return
}

// -----

func.func @sink_type(%x: tensor<f32>) {
  tf_executor.graph {
    %r:3 = tf_executor.NextIteration.Source : tensor<i32>
    // expected-error @+1 {{but its source gives}}
    tf_executor.NextIteration.Sink[%r#1] %x : tensor<f32>
  }
  return
}
