passwalk_library(reduce MLIR SOURCES Cuts.cpp Shrink.cpp PRIVATE passwalk_dialects)
