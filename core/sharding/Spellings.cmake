# Its own library, since generated code does not meet our warning level.
set(generated ${PROJECT_BINARY_DIR}/generated/core/sharding/OpSharding.pb)
add_custom_command(
  OUTPUT ${generated}.cc ${generated}.h
  COMMAND protobuf::protoc -I${PROJECT_SOURCE_DIR} --cpp_out=${PROJECT_BINARY_DIR}/generated
          ${CMAKE_CURRENT_LIST_DIR}/OpSharding.proto
  DEPENDS ${CMAKE_CURRENT_LIST_DIR}/OpSharding.proto
  VERBATIM)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
add_library(passwalk_op_sharding STATIC ${generated}.cc)
target_compile_options(passwalk_op_sharding PRIVATE -w)
target_include_directories(passwalk_op_sharding SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(passwalk_op_sharding PUBLIC protobuf::libprotobuf-lite)

set(spellings CommonMesh.cpp Decoded.cpp Hlo.cpp HloReading.cpp Parse.cpp Recorded.cpp Scanner.cpp Strides.cpp
              Tiles.cpp TileText.cpp)
list(TRANSFORM spellings PREPEND ${CMAKE_CURRENT_LIST_DIR}/)
target_sources(passwalk_sharding PRIVATE ${spellings})
target_link_libraries(passwalk_sharding PRIVATE passwalk_op_sharding)
