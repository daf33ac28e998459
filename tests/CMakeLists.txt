add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(plugin)
add_subdirectory(unit)

add_test(NAME lit COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_SOURCE_DIR}/lit
                          -Dbuild=${PROJECT_BINARY_DIR} -Dllvm_tools=${LLVM_TOOLS_BINARY_DIR})

add_test(NAME window COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1600x1000x24"
                             python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/window/window_test.py -v)
set_tests_properties(window PROPERTIES ENVIRONMENT PASSWALK=$<TARGET_FILE:passwalk>)
