add_library(fiveline_protocol STATIC address.c line.c plays.c points.c settings.c)
target_link_libraries(fiveline_protocol PUBLIC fiveline_game fiveline_text)
