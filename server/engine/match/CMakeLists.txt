add_library(fiveline_match STATIC even_openings.c openings.c game.c match.c score.c standings.c)
target_link_libraries(fiveline_match PUBLIC fiveline_gomocup PRIVATE fiveline_record)
