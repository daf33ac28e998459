# Every build compiles the fuzzers, so that they stay in step with the code. Only the `fuzz` preset,
# which instruments everything, links them.
foreach(name IN ITEMS Foreign Log)
  string(TOLOWER ${name}_fuzzer target)
  if(PASSWALK_FUZZ)
    add_executable(${target} ${name}Fuzzer.cpp)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  else()
    add_library(${target} OBJECT ${name}Fuzzer.cpp)
  endif()
  target_link_libraries(${target} PRIVATE passwalk_diff passwalk_load)
endforeach()
