passwalk_library(picture
  SOURCES CairoFiles.cpp DotFile.cpp JsonFile.cpp Page.cpp Picture.cpp SvgFile.cpp WebPage.cpp
  PUBLIC passwalk_scene
  PRIVATE PkgConfig::cairo llvm_library)
passwalk_embed(picture WebPage.css WebPage.js)
