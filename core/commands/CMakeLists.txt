passwalk_library(commands
  SOURCES Command.cpp Completion.cpp Interpreter.cpp LookCommands.cpp Lookup.cpp MoveCommands.cpp
          Narration.cpp PassCommands.cpp Script.cpp Session.cpp ViewCommands.cpp
  PUBLIC passwalk_engine passwalk_scene
  PRIVATE passwalk_diff passwalk_picture)
