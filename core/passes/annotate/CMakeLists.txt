passwalk_library(annotate MLIR SOURCES SetMesh.cpp SetSharding.cpp Sites.cpp PUBLIC passwalk_sharded)
passwalk_tablegen(annotate Passes.td Passes.h.inc -gen-pass-decls -name Annotate)
