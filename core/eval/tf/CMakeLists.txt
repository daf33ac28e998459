passwalk_library(eval_tf MLIR
  SOURCES Evaluate.cpp Geometry.cpp ImageOps.cpp IndexOps.cpp LayoutOps.cpp LinearOps.cpp
          MathOps.cpp NetworkOps.cpp ReduceOps.cpp ShapeOps.cpp SliceOps.cpp WindowOps.cpp
  PUBLIC passwalk_dialects passwalk_eval)
