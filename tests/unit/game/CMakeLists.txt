add_library(test_games STATIC games.c table.c)
target_link_libraries(test_games PUBLIC test_support)

fiveline_test(test_game_winning SOURCES test_winning.c LIBRARIES test_games)
fiveline_test(test_game_renju SOURCES test_renju.c LIBRARIES test_games)
fiveline_test(test_game_openings SOURCES test_openings.c LIBRARIES test_games)
fiveline_test(test_game_properties SOURCES test_properties.c LIBRARIES test_games)
fiveline_test(test_game_tables SOURCES test_tables.c LIBRARIES test_games)
