passwalk_library(host MLIR
  SOURCES
    DeviceIndex.cpp Embedding.cpp HeadAndTail.cpp HostSplit.cpp Launches.cpp Outside.cpp
    SinkWrites.cpp Transfers.cpp
  PUBLIC passwalk_dialects
  PRIVATE passwalk_bridge passwalk_islands)
passwalk_tablegen(host Passes.td Passes.h.inc -gen-pass-decls -name Host)
