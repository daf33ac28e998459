passwalk_library(legalize MLIR
  SOURCES ArithmeticOps.cpp ArrayOps.cpp ControlOps.cpp Legalize.cpp Lowering.cpp NetworkOps.cpp
          ReductionOps.cpp Term.cpp
  PUBLIC passwalk_dialects
  PRIVATE passwalk_eval_tf)
passwalk_tablegen(legalize Passes.td Passes.h.inc -gen-pass-decls -name Legalize)
