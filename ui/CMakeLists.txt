passwalk_library(ui
  SOURCES
    Actions.cpp
    Camera.cpp
    CollectivesPanel.cpp
    CommandThread.cpp
    Console.cpp
    Fonts.cpp
    Framing.cpp
    GraphPanel.cpp
    Inspector.cpp
    IrPanel.cpp
    IrText.cpp
    PaneCanvas.cpp
    PassesPanel.cpp
    Platform.cpp
    Probe.cpp
    ProblemsPanel.cpp
    ShardingSection.cpp
    StepPanel.cpp
    Toolbar.cpp
    WalkPanel.cpp
    Widgets.cpp
    Window.cpp
    WindowCommands.cpp
    Workbench.cpp
  PUBLIC passwalk_commands passwalk_diff PkgConfig::imgui
  PRIVATE passwalk_picture glfw nlohmann_json::nlohmann_json OpenGL::GL PkgConfig::fontconfig)
