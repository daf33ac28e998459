passwalk_library(eval_tf MLIR
  SOURCES Evaluate.cpp MathOps.cpp
  PUBLIC passwalk_dialects passwalk_eval)
