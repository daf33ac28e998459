passwalk_library(diff
  SOURCES EditMatching.cpp Inference.cpp LineDiff.cpp Matching.cpp OpDiff.cpp Part.cpp Profile.cpp
          WordDiff.cpp
  PUBLIC passwalk_graph
  PRIVATE passwalk_sharding)
