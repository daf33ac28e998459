passwalk_library(diff SOURCES LineDiff.cpp OpDiff.cpp PUBLIC passwalk_graph)
