passwalk_library(analysis MLIR
  SOURCES Accesses.cpp Devices.cpp EffectOrder.cpp Functions.cpp OwnEffects.cpp ResourceAliases.cpp
  PUBLIC passwalk_dialects)
