add_library(fiveline_engine STATIC
    attempt.c engine.c forced_line.c lines.c opening_book.c opening_eval.c opening_play.c review.c)
target_link_libraries(fiveline_engine PUBLIC fiveline_levels m)

add_subdirectory(generic)
add_subdirectory(five)
add_subdirectory(levels)
add_subdirectory(training)
add_subdirectory(gomocup)
add_subdirectory(match)
add_subdirectory(bot)
add_subdirectory(programs)
