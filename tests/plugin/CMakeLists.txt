# An ordinary MLIR plugin, which knows nothing of passwalk. The lit tests load it.
add_library(demo_plugin MODULE DemoPlugin.cpp)
target_link_libraries(demo_plugin PRIVATE mlir_library)
target_compile_options(demo_plugin PRIVATE -O0)

# The lit tests build this one out of tree. Here it meets our warnings and clang-tidy.
add_library(sample_plugin OBJECT ${PROJECT_SOURCE_DIR}/samples/plugin/Shifts.cpp)
target_link_libraries(sample_plugin PRIVATE passwalk_plugin)
target_compile_options(sample_plugin PRIVATE -O0)
