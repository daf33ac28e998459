passwalk_library(check MLIR
  SOURCES Compare.cpp FirstDifference.cpp Program.cpp Samples.cpp Tolerance.cpp
  PUBLIC passwalk_interpret
  PRIVATE passwalk_eval_upstream)
