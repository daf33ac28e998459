passwalk_library(sdy_passes MLIR
  SOURCES
    Annotations.cpp CalleeCopies.cpp CalleeMerging.cpp Constants.cpp Constraints.cpp Export.cpp
    Import.cpp Narrator.cpp Pipeline.cpp Reshards.cpp Spellings.cpp Wiring.cpp
  PUBLIC passwalk_sharded)
passwalk_tablegen(sdy_passes Passes.td Passes.h.inc -gen-pass-decls -name Sdy)
