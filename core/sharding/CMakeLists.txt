passwalk_library(sharding
  SOURCES Axis.cpp Rule.cpp Sharding.cpp
  PUBLIC passwalk_graph
  PRIVATE llvm_library)
target_sources(passwalk_sharding PRIVATE
  Agreement.cpp Borders.cpp Exchange.cpp Inquiry.cpp Network.cpp Obstacle.cpp Propagation.cpp
  ShardingPool.cpp WhyNot.cpp)
