passwalk_library(eval_upstream MLIR SOURCES ArithOps.cpp Evaluate.cpp TensorOps.cpp
  PUBLIC passwalk_eval)
