passwalk_library(eval_stablehlo MLIR
  SOURCES CombiningOps.cpp ElementwiseOps.cpp Evaluate.cpp IndexOps.cpp LayoutOps.cpp
          LinearOps.cpp WindowOps.cpp
  PUBLIC passwalk_dialects passwalk_eval)
