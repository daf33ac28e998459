passwalk_library(sharding
  SOURCES Axis.cpp Rule.cpp Sharding.cpp
  PUBLIC passwalk_graph
  PRIVATE llvm_library)
