passwalk_library(picture
  SOURCES DotFile.cpp JsonFile.cpp Page.cpp Picture.cpp PngFile.cpp SvgFile.cpp
  PUBLIC passwalk_scene
  PRIVATE PkgConfig::cairo llvm_library)
