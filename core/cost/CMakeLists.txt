passwalk_library(cost MLIR
  SOURCES
    Annotations.cpp ContractingOps.cpp Findings.cpp Heritage.cpp LayoutFindings.cpp Memory.cpp
    Origins.cpp Predict.cpp Program.cpp Report.cpp ReshardFindings.cpp ResizingOps.cpp RuledOps.cpp
    Site.cpp Transfer.cpp TripCount.cpp WrittenCollectives.cpp
  PUBLIC passwalk_sharded
  PRIVATE passwalk_annotate passwalk_partition)
