passwalk_library(rewrite MLIR SOURCES Observer.cpp Pacing.cpp Reason.cpp ShortText.cpp StepRewriter.cpp)
