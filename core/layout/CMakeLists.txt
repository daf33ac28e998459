passwalk_library(layout
  SOURCES DotEngine.cpp Layout.cpp Regions.cpp native/Columns.cpp native/Crossings.cpp
          native/Divide.cpp native/NativeEngine.cpp native/Order.cpp native/Place.cpp
          native/Rank.cpp native/Route.cpp
  PUBLIC passwalk_support
  PRIVATE PkgConfig::graphviz)
