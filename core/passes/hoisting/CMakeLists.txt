passwalk_library(hoisting MLIR SOURCES InvariantOps.cpp ResourceWrites.cpp PUBLIC passwalk_dialects)
passwalk_tablegen(hoisting Passes.td Passes.h.inc -gen-pass-decls -name Hoisting)
