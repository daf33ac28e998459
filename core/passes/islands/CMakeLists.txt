passwalk_library(islands MLIR
  SOURCES
    Branches.cpp BreakUp.cpp Coarsening.cpp FromFunctional.cpp Islands.cpp MergePlan.cpp
    ParallelExecute.cpp Pruning.cpp SplitPerOp.cpp ToFunctional.cpp
  PUBLIC passwalk_dialects
  PRIVATE passwalk_analysis)
passwalk_tablegen(islands Passes.td Passes.h.inc -gen-pass-decls -name Islands)
