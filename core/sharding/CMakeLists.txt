passwalk_library(sharding
  SOURCES Axis.cpp Rule.cpp Sharding.cpp
  PUBLIC passwalk_graph
  PRIVATE llvm_library)
target_sources(passwalk_sharding PRIVATE
  Borders.cpp Exchange.cpp Network.cpp Obstacle.cpp Propagation.cpp ShardingPool.cpp)
