passwalk_library(scene
  PUBLIC passwalk_diff passwalk_history passwalk_layout passwalk_model passwalk_sharding
  PRIVATE llvm_library)
