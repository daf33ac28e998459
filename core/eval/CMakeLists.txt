passwalk_library(eval MLIR
  SOURCES BinaryFunctions.cpp Constants.cpp Convert.cpp Describe.cpp Elementwise.cpp Layout.cpp
          Shape.cpp Tensor.cpp Unary.cpp)

add_subdirectory(tf)
