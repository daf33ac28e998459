passwalk_library(formats MLIR
  SOURCES Assignment.cpp Formats.cpp Transposes.cpp
  PUBLIC passwalk_dialects
  PRIVATE passwalk_bridge passwalk_eval passwalk_fold)
passwalk_tablegen(formats Passes.td Passes.h.inc -gen-pass-decls -name Formats)
