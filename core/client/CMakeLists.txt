# These libraries run in the user's process, which a crash of MLIR must not reach.
add_subdirectory(connection)
add_subdirectory(formats)
add_subdirectory(view/layout)
add_subdirectory(view/model)
add_subdirectory(view/scene)
add_subdirectory(view/export)
add_subdirectory(lessons)
add_subdirectory(commands)
