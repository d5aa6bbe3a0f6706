add_library(fiveline_render STATIC ascii_board.c symbols.c)
target_link_libraries(fiveline_render PUBLIC fiveline_game)
