passwalk_library(engine SOURCES Channel.cpp Engine.cpp WorkerProcess.cpp PUBLIC passwalk_graph passwalk_sharding)
