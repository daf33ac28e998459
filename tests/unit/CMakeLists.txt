add_library(doctest_main OBJECT Main.cpp)
target_link_libraries(doctest_main PUBLIC doctest::doctest)

# passwalk_unit_test(<folder> <libraries>...) builds all sources in the folder, so that no test can
# be forgotten.
function(passwalk_unit_test name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  file(GLOB sources ${name}/*.cpp)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE doctest_main ${ARGN})
  # Tests are many and run briefly, so optimizing them costs more time than it saves.
  target_compile_options(${name}_test PRIVATE -O0)
  if(doctest_VERSION VERSION_GREATER_EQUAL 2.5)
    # It names test cases by their lines, which collide when files are compiled together.
    set_target_properties(${name}_test PROPERTIES UNITY_BUILD OFF)
  endif()
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

passwalk_unit_test(eval passwalk_kernels)
passwalk_unit_test(layout passwalk_layout)
passwalk_unit_test(partition passwalk_partition)
passwalk_unit_test(sharding passwalk_sharding)
passwalk_unit_test(core passwalk_commands passwalk_diff passwalk_shell)
add_dependencies(core_test passwalk)
target_compile_definitions(core_test PRIVATE PASSWALK_PROGRAM="$<TARGET_FILE:passwalk>"
                                             PASSWALK_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
