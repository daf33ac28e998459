passwalk_library(rules MLIR
  SOURCES Explain.cpp Natives.cpp Rule.cpp RuleFiles.cpp ShortForm.cpp
  PUBLIC passwalk_support
  PRIVATE passwalk_dialects passwalk_eval)
target_compile_definitions(passwalk_rules PRIVATE PASSWALK_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")
