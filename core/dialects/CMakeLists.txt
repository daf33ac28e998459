passwalk_library(dialects MLIR SOURCES Register.cpp PUBLIC passwalk_rewrite)
