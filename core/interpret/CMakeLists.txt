passwalk_library(interpret MLIR
  SOURCES ControlOps.cpp Datum.cpp DeviceOps.cpp Executor.cpp HostOps.cpp ListOps.cpp Machine.cpp
          OptimizerOps.cpp QuantizedOps.cpp ReplicaOps.cpp Run.cpp VariableOps.cpp Variables.cpp
  PUBLIC passwalk_eval passwalk_dialects
  PRIVATE passwalk_analysis passwalk_eval_stablehlo passwalk_eval_tf passwalk_eval_upstream
          passwalk_quantized passwalk_sharded)
