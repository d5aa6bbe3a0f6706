add_library(test_lobby_fixture STATIC fixture.c)
target_link_libraries(test_lobby_fixture PUBLIC fiveline_lobby test_games)

fiveline_tests(clock conservation properties proposals seats LIBRARIES test_lobby_fixture)
