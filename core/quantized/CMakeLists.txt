passwalk_library(quantized MLIR
  SOURCES Casts.cpp Grid.cpp Ranges.cpp Tensors.cpp
  PUBLIC passwalk_dialects passwalk_eval
  PRIVATE passwalk_support)
