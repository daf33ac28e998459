// An op is placed at the user's line that made it, in whichever order its stack was written.

// RUN: passwalk repl %s -c 'inspect %%outermost_first; inspect %%innermost_first' | FileCheck %s
// CHECK: location   first model.py:6:1
// CHECK: location   second model.py:6:1

#main = loc("main.py":68:1)
#tracer = loc("/lib/site-packages/tensorflow/python/framework/func_graph.py":1060:1)
#model = loc("model.py":6:1)
#maker = loc("/lib/site-packages/tensorflow/python/framework/ops.py":1200:1)
#down = loc(callsite("first"(#main) at callsite(#tracer at callsite(#model at #maker))))
#up = loc(callsite("second"(#model) at callsite(#tracer at #main)))
%outermost_first = "a.b"() : () -> i32 loc(fused["Tanh:", #down])
%innermost_first = "a.b"() : () -> i32 loc(fused["Tanh:", #up])
