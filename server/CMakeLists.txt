add_subdirectory(engine)
add_subdirectory(exercise)

# Left to itself, uthash exits in silence when memory runs out.
add_compile_options("-Duthash_fatal(why)=memory_exhausted()")

add_subdirectory(ai)
add_subdirectory(runtime)
add_subdirectory(net)
add_subdirectory(lobby)
add_subdirectory(tournament)
add_subdirectory(store)
add_subdirectory(config)
add_subdirectory(ai/remote)
add_subdirectory(session)
add_subdirectory(room)
add_subdirectory(director)
add_subdirectory(command)
add_subdirectory(daemon)
