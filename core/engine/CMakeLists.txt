passwalk_library(engine SOURCES Channel.cpp ConstantValues.cpp Engine.cpp Reruns.cpp
                         WorkerProcess.cpp
  PUBLIC passwalk_graph passwalk_sharding)
