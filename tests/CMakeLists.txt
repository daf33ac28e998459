add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(plugin)
add_subdirectory(unit)

add_test(NAME lit COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_SOURCE_DIR}/lit
                          -Dbuild=${PROJECT_BINARY_DIR} -Dllvm_tools=${LLVM_TOOLS_BINARY_DIR})

file(GLOB window_tests CONFIGURE_DEPENDS window/*_test.py)
foreach(path IN LISTS window_tests)
  cmake_path(GET path STEM name)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/window/on_display ${path} -v)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT PASSWALK=$<TARGET_FILE:passwalk>)
endforeach()
