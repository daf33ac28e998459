add_executable(passwalk Main.cpp)
target_link_libraries(passwalk PRIVATE passwalk_engine)
set_target_properties(passwalk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
