add_library(test_tables STATIC table.c)
target_link_libraries(test_tables PUBLIC fiveline_lobby test_games)

foreach(area clock properties proposals seats)
    fiveline_test(lobby_${area} SOURCES ${area}_test.c LIBRARIES test_tables)
endforeach()
