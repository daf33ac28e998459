# Their own library, since generated code does not meet our warning level.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
add_library(passwalk_protos STATIC)
foreach(name OpSharding Tpu)
  set(generated ${PROJECT_BINARY_DIR}/generated/core/sharding/${name}.pb)
  add_custom_command(
    OUTPUT ${generated}.cc ${generated}.h
    COMMAND protobuf::protoc -I${PROJECT_SOURCE_DIR} --cpp_out=${PROJECT_BINARY_DIR}/generated
            ${CMAKE_CURRENT_SOURCE_DIR}/${name}.proto
    DEPENDS ${name}.proto
    VERBATIM)
  target_sources(passwalk_protos PRIVATE ${generated}.cc)
endforeach()
set_target_properties(passwalk_protos PROPERTIES UNITY_BUILD OFF)
target_compile_options(passwalk_protos PRIVATE -w)
target_include_directories(passwalk_protos SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(passwalk_protos PUBLIC protobuf::libprotobuf)

passwalk_library(sharding
  SOURCES
    Agreement.cpp Axis.cpp Borders.cpp CommonMesh.cpp Decoded.cpp Exchange.cpp Hlo.cpp
    HloReading.cpp Inquiry.cpp Network.cpp Obstacle.cpp Parse.cpp Propagation.cpp Recorded.cpp
    Rule.cpp Scanner.cpp Sharding.cpp ShardingPool.cpp Strides.cpp Tiles.cpp TileText.cpp WhyNot.cpp
  PUBLIC passwalk_graph
  PRIVATE llvm_library passwalk_protos)
