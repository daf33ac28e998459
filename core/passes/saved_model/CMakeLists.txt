passwalk_library(saved_model MLIR
  SOURCES HashTables.cpp Initializers.cpp Merge.cpp Unfreeze.cpp
  PUBLIC passwalk_dialects
  PRIVATE passwalk_bridge)
passwalk_tablegen(saved_model Passes.td Passes.h.inc -gen-pass-decls -name SavedModel)
