passwalk_library(clusters MLIR
  SOURCES Formation.cpp GraphClusters.cpp MarkUpgrade.cpp Outlining.cpp Replication.cpp
  PUBLIC passwalk_dialects
  PRIVATE passwalk_bridge)
passwalk_tablegen(clusters Passes.td Passes.h.inc -gen-pass-decls -name Clusters)
