# An ordinary MLIR plugin, which knows nothing of passwalk. The lit tests load it.
add_library(demo_plugin MODULE DemoPlugin.cpp)
target_link_libraries(demo_plugin PRIVATE mlir_library)
target_compile_options(demo_plugin PRIVATE -O0)
