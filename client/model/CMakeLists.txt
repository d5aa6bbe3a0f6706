add_library(fiveline_model STATIC analysis.c model.c review.c listed.c lobby.c lobby_events.c
            exercise.c tournament.c)
target_link_libraries(fiveline_model PUBLIC fiveline_protocol)
