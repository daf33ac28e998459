passwalk_library(tpu MLIR
  SOURCES
    Broadcast.cpp Compile.cpp Identification.cpp Replicas.cpp ResourcePartition.cpp Rewrite.cpp
    ShardingSearch.cpp Tiling.cpp Verdicts.cpp
  PUBLIC passwalk_dialects
  PRIVATE passwalk_bridge passwalk_protos passwalk_sharded)
passwalk_tablegen(tpu Passes.td Passes.h.inc -gen-pass-decls -name Tpu)
