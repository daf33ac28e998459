passwalk_library(graph
  SOURCES History.cpp Op.cpp Operands.cpp OpStory.cpp Problem.cpp Snapshot.cpp Step.cpp
  PUBLIC passwalk_support)
