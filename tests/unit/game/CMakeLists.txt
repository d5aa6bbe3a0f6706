add_library(test_games STATIC games.c table.c)
target_link_libraries(test_games PUBLIC test_support)

fiveline_tests(winning rule_traits renju openings properties tables LIBRARIES test_games)
