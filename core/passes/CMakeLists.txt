set(families annotate clusters edits fold formats hoisting host interop islands legalize quantize
             replicate resources saved_model shapes tpu)
foreach(folder bridge sdy ${families})
  add_subdirectory(${folder})
endforeach()

list(TRANSFORM families PREPEND passwalk_)
passwalk_library(passes MLIR SOURCES Register.cpp
  PUBLIC passwalk_dialects
  PRIVATE ${families} passwalk_sdy_passes)
