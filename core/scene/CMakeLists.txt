passwalk_library(scene
  SOURCES Captions.cpp Channels.cpp Chips.cpp EdgePainter.cpp Emphasis.cpp FlowGraph.cpp Focus.cpp Folding.cpp
          Hint.cpp Lighting.cpp Marks.cpp Outline.cpp Overview.cpp Paint.cpp Placement.cpp Remarks.cpp
          Scene.cpp SpatialIndex.cpp Supplies.cpp Theme.cpp TileChart.cpp Tinting.cpp Transition.cpp
          Wiring.cpp
  PUBLIC passwalk_graph passwalk_layout passwalk_sharding
  PRIVATE llvm_library passwalk_diff)
