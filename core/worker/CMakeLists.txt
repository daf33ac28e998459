passwalk_library(worker MLIR
  SOURCES
    BooleanHex.cpp ChangeTracker.cpp Describer.cpp Diagnostics.cpp DriverReasons.cpp
    ForeignBytecode.cpp Identities.cpp Listing.cpp Opt.cpp Parse.cpp PassCatalog.cpp Pipeline.cpp
    Recorder.cpp Registry.cpp RunPass.cpp Server.cpp WideOperands.cpp Workspace.cpp
  PRIVATE passwalk_engine passwalk_passes)
