passwalk_library(commands
  SOURCES Command.cpp Comparison.cpp Completion.cpp CostCommands.cpp CostNarration.cpp Interpreter.cpp
          LookCommands.cpp Lookup.cpp MoveCommands.cpp Narration.cpp PassCommands.cpp Prediction.cpp
          Script.cpp Search.cpp SearchCommands.cpp Selection.cpp Session.cpp Suggest.cpp
          ViewCommands.cpp WhySharded.cpp
          Applicable.cpp Editing.cpp Values.cpp
          Bookmarks.cpp Branches.cpp Census.cpp Reload.cpp
          FocusCommands.cpp GoCommands.cpp Symbols.cpp
          TpuShardings.cpp Whereabouts.cpp
          CheckCommands.cpp Checks.cpp HandCommands.cpp LitTest.cpp Reproducers.cpp RuleCommands.cpp
          QuantizeCommands.cpp Rounding.cpp Running.cpp
          LessonCommands.cpp Recovery.cpp Saving.cpp StepDiff.cpp Teaching.cpp WalkPage.cpp
  PUBLIC passwalk_lessons passwalk_load passwalk_scene passwalk_sharding
  PRIVATE passwalk_diff passwalk_picture)
