# Its own library, since generated code does not meet our warning level.
set(generated ${PROJECT_BINARY_DIR}/generated/core/sharding/OpSharding.pb)
add_custom_command(
  OUTPUT ${generated}.cc ${generated}.h
  COMMAND protobuf::protoc -I${PROJECT_SOURCE_DIR} --cpp_out=${PROJECT_BINARY_DIR}/generated
          ${CMAKE_CURRENT_SOURCE_DIR}/OpSharding.proto
  DEPENDS OpSharding.proto
  VERBATIM)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
add_library(passwalk_op_sharding STATIC ${generated}.cc)
target_compile_options(passwalk_op_sharding PRIVATE -w)
target_include_directories(passwalk_op_sharding SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(passwalk_op_sharding PUBLIC protobuf::libprotobuf-lite)

passwalk_library(sharding
  SOURCES
    Agreement.cpp Axis.cpp Borders.cpp CommonMesh.cpp Decoded.cpp Exchange.cpp Hlo.cpp
    HloReading.cpp Inquiry.cpp Network.cpp Obstacle.cpp Parse.cpp Propagation.cpp Recorded.cpp
    Rule.cpp Scanner.cpp Sharding.cpp ShardingPool.cpp Strides.cpp Tiles.cpp TileText.cpp WhyNot.cpp
  PUBLIC passwalk_graph
  PRIVATE llvm_library passwalk_op_sharding)
