passwalk_library(app
  SOURCES Diff.cpp Flags.cpp Render.cpp Repl.cpp Terminal.cpp Trace.cpp Window.cpp
  PRIVATE passwalk_commands passwalk_diff passwalk_picture passwalk_ui llvm_library)
target_compile_definitions(passwalk_app PRIVATE PASSWALK_VERSION="${PROJECT_VERSION}")

add_executable(passwalk Main.cpp)
target_link_libraries(passwalk PRIVATE passwalk_app passwalk_engine passwalk_worker)
# MLIR walks the IR again and again to verify and print it. With mimalloc the ops lie closer
# together, which takes about a third off the time for a large module.
target_link_libraries(passwalk PRIVATE mimalloc)
set_target_properties(passwalk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
