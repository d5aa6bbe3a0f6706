add_subdirectory(server)
add_subdirectory(engine)
add_subdirectory(record)
add_subdirectory(client)
