add_subdirectory(rewrite)
add_subdirectory(dialects)
add_subdirectory(passes)

add_subdirectory(engine)
