passwalk_library(bridge MLIR
  SOURCES Build.cpp DataTypes.cpp Greedy.cpp Lifting.cpp Marks.cpp Placement.cpp Surgery.cpp
  PUBLIC passwalk_analysis passwalk_protos
  PRIVATE passwalk_quantized)
