passwalk_library(rewrite MLIR SOURCES Observer.cpp Reason.cpp ShortText.cpp StepRewriter.cpp)
