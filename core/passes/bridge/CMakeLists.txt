passwalk_library(bridge MLIR
  SOURCES Build.cpp Marks.cpp Placement.cpp Surgery.cpp
  PUBLIC passwalk_analysis
  PRIVATE passwalk_protos)
