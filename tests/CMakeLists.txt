add_subdirectory(bench)
add_subdirectory(fuzz)
add_subdirectory(plugin)
add_subdirectory(unit)
add_subdirectory(window)

add_test(NAME lit COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_SOURCE_DIR}/lit
                          -Dbuild=${PROJECT_BINARY_DIR} -Dllvm_tools=${LLVM_TOOLS_BINARY_DIR})
