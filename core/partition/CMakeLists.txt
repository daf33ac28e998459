passwalk_library(partition
  SOURCES Contraction.cpp Halo.cpp Layout.cpp Reshard.cpp
  PUBLIC passwalk_sharding)
