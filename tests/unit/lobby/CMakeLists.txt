add_library(test_tables STATIC table.c)
target_link_libraries(test_tables PUBLIC fiveline_lobby test_games)

fiveline_tests(clock properties proposals seats LIBRARIES test_tables)
