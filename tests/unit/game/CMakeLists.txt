add_library(test_games STATIC games.c tsv.c)
target_link_libraries(test_games PUBLIC test_support)

fiveline_tests(winning rule_traits renju threat_names openings properties published LIBRARIES test_games)
