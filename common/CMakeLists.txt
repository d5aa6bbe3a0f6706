add_subdirectory(base)
add_subdirectory(game)
add_subdirectory(protocol)
add_subdirectory(record)
