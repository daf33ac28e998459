passwalk_library(check MLIR
  SOURCES
    Compare.cpp Dataset.cpp FirstDifference.cpp Program.cpp Rounding.cpp Samples.cpp Tolerance.cpp
  PUBLIC passwalk_interpret passwalk_quantized passwalk_support
  PRIVATE passwalk_eval_upstream)
