add_subdirectory(bench)
add_subdirectory(unit)

add_test(NAME lit COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_SOURCE_DIR}/lit
                          -Dbuild=${PROJECT_BINARY_DIR} -Dllvm_tools=${LLVM_TOOLS_BINARY_DIR})
