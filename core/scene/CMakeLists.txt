passwalk_library(scene
  SOURCES Captions.cpp Chips.cpp Focus.cpp Folding.cpp Lighting.cpp Marks.cpp Outline.cpp Paint.cpp
          Remarks.cpp Scene.cpp SpatialIndex.cpp Supplies.cpp Theme.cpp TileChart.cpp Wiring.cpp
  PUBLIC passwalk_graph passwalk_layout passwalk_sharding
  PRIVATE llvm_library passwalk_diff)
