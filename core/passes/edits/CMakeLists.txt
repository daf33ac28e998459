passwalk_library(edits MLIR SOURCES ApplyRules.cpp HandEdits.cpp Places.cpp Wrap.cpp
  PUBLIC passwalk_dialects
  PRIVATE passwalk_eval passwalk_fold passwalk_islands passwalk_rules)
passwalk_tablegen(edits Passes.td Passes.h.inc -gen-pass-decls -name Edits)
