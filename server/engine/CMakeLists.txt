add_library(fiveline_engine STATIC
    assessor.c budget.c critic.c endgame.c engine.c exact.c lookahead.c merit.c minimax.c novice.c
    opener.c position.c search.c siege.c tactician.c tally.c verdict.c)
target_link_libraries(fiveline_engine PUBLIC fiveline_game fiveline_five m)

add_subdirectory(five)
add_subdirectory(training)
add_subdirectory(gomocup)
add_subdirectory(match)
add_subdirectory(programs)
