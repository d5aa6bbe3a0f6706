add_library(fiveline_levels STATIC glance.c ladder.c level1to3.c level4.c level5.c move_score.c search.c)
target_link_libraries(fiveline_levels PUBLIC fiveline_generic fiveline_five)
