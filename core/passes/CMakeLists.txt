add_subdirectory(fold)
add_subdirectory(hoisting)

passwalk_library(passes MLIR SOURCES Register.cpp PUBLIC passwalk_dialects)
target_link_libraries(passwalk_passes PRIVATE passwalk_hoisting)
target_link_libraries(passwalk_passes PRIVATE passwalk_fold)
