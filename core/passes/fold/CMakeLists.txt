passwalk_library(fold MLIR
  SOURCES Compute.cpp ConstantFold.cpp Extension.cpp Fold.cpp
  PUBLIC passwalk_dialects
  PRIVATE passwalk_eval_tf)
passwalk_tablegen(fold Passes.td Passes.h.inc -gen-pass-decls -name Fold)
