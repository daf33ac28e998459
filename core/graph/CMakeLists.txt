passwalk_library(graph
  SOURCES History.cpp Op.cpp OpStory.cpp Problem.cpp Snapshot.cpp Step.cpp
  PUBLIC passwalk_support)
