passwalk_library(shapes MLIR
  SOURCES
    ArrayRules.cpp Facts.cpp Handles.cpp Inference.cpp MathRules.cpp Query.cpp Retyping.cpp
    SliceRules.cpp
  PUBLIC passwalk_dialects
  PRIVATE passwalk_bridge passwalk_eval passwalk_fold passwalk_resources)
passwalk_tablegen(shapes Passes.td Passes.h.inc -gen-pass-decls -name Shapes)
