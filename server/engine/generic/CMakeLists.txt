add_library(fiveline_generic STATIC
    alphabeta.c endgame.c exact.c limits.c position.c threat_search.c verdict.c window_board.c)
target_link_libraries(fiveline_generic PUBLIC fiveline_game fiveline_sys m)
