passwalk_library(worker MLIR
  SOURCES
    Checking.cpp Evaluate.cpp Observe.cpp Reduction.cpp RuleMatching.cpp
    BooleanHex.cpp ChangeTracker.cpp ConstantReader.cpp ConversionWatcher.cpp Describer.cpp
    Diagnostics.cpp DriverReasons.cpp Edit.cpp EditNames.cpp ForeignBytecode.cpp GreedyWatcher.cpp
    Hooks.cpp Identities.cpp Lineage.cpp Listing.cpp Opt.cpp Parse.cpp PassCatalog.cpp PassOptions.cpp
    PassWatcher.cpp PendingRewrites.cpp Pipeline.cpp Plugins.cpp Prediction.cpp Recorder.cpp
    Registry.cpp Rehearsal.cpp RunPass.cpp Server.cpp ShardingDescriber.cpp ShardingProblems.cpp
    Shorthands.cpp Trials.cpp VerifyOnce.cpp WideOperands.cpp Workspace.cpp
  PRIVATE passwalk_check passwalk_cost passwalk_diff passwalk_engine passwalk_passes passwalk_reduce
          passwalk_rules passwalk_sharded)
