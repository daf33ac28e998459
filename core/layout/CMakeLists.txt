passwalk_library(layout
  SOURCES DotEngine.cpp Layout.cpp Regions.cpp
  PUBLIC passwalk_support
  PRIVATE PkgConfig::graphviz)
