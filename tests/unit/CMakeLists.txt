add_library(doctest_main OBJECT Main.cpp)
target_link_libraries(doctest_main PUBLIC doctest::doctest)

# passwalk_unit_test(<name> SOURCES <files> LIBRARIES <libraries>)
function(passwalk_unit_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name}_test ${ARG_SOURCES})
  target_link_libraries(${name}_test PRIVATE doctest_main ${ARG_LIBRARIES})
  # Tests are many and run briefly, so optimizing them costs more time than it saves.
  target_compile_options(${name}_test PRIVATE -O0)
  if(doctest_VERSION VERSION_GREATER_EQUAL 2.5)
    # It names test cases by their lines, which collide when files are compiled together.
    set_target_properties(${name}_test PROPERTIES UNITY_BUILD OFF)
  endif()
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

passwalk_unit_test(eval
  SOURCES eval/ArithmeticTest.cpp eval/CombiningTest.cpp eval/MovingTest.cpp
  LIBRARIES passwalk_kernels)

passwalk_unit_test(layout
  SOURCES layout/CompactnessTest.cpp layout/InvariantsTest.cpp layout/LoopsTest.cpp
          layout/ShapesTest.cpp layout/StabilityTest.cpp
  LIBRARIES passwalk_layout)

passwalk_unit_test(partition SOURCES partition/PartitionTest.cpp LIBRARIES passwalk_partition)

passwalk_unit_test(sharding
  SOURCES sharding/CommonMeshTest.cpp sharding/FactorPropagationTest.cpp sharding/SpellingsTest.cpp
  LIBRARIES passwalk_sharding)

passwalk_unit_test(core
  SOURCES core/ActionsTest.cpp
          core/CommandsTest.cpp core/ForeignReaderTest.cpp core/FramingTest.cpp core/LineDiffTest.cpp
          core/SceneTest.cpp core/ShardedSceneTest.cpp core/UpstreamTest.cpp core/WalkTest.cpp
          core/WorkbenchTest.cpp core/EmphasisTest.cpp core/FlowGraphTest.cpp
          core/HunksTest.cpp
          core/SameProgramTest.cpp core/TextBufferTest.cpp core/TransitionTest.cpp
          core/RewriteGroupsTest.cpp core/CaptionsTest.cpp
  LIBRARIES passwalk_commands passwalk_diff passwalk_shell)
add_dependencies(core_test passwalk)
target_compile_definitions(core_test PRIVATE PASSWALK_PROGRAM="$<TARGET_FILE:passwalk>"
                                             PASSWALK_SAMPLES="${PROJECT_SOURCE_DIR}/samples")

passwalk_unit_test(control_flow SOURCES core/ControlFlowTest.cpp LIBRARIES passwalk_diff passwalk_scene)
