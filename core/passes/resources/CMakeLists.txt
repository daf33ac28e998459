passwalk_library(resources MLIR
  SOURCES
    Callees.cpp Cleanup.cpp Decompose.cpp Formula.cpp Freeze.cpp FunctionLifting.cpp Lifting.cpp
    RegionLifting.cpp ToRegions.cpp
  PUBLIC passwalk_dialects
  PRIVATE passwalk_bridge)
passwalk_tablegen(resources Passes.td Passes.h.inc -gen-pass-decls -name Resources)
