passwalk_library(engine MLIR SOURCES Opt.cpp PRIVATE passwalk_passes)
