passwalk_library(worker MLIR
  SOURCES
    ChangeTracker.cpp Describer.cpp Diagnostics.cpp DriverReasons.cpp Identities.cpp Listing.cpp
    Opt.cpp Parse.cpp PassCatalog.cpp Pipeline.cpp Recorder.cpp Registry.cpp RunPass.cpp Server.cpp
    WideOperands.cpp Workspace.cpp
  PRIVATE passwalk_engine passwalk_passes)
