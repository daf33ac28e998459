passwalk_library(passes MLIR SOURCES Register.cpp PUBLIC passwalk_dialects)
