add_library(test_records STATIC records.c trees.c)
target_link_libraries(test_records PUBLIC test_games fiveline_record)

fiveline_tests(tree native sgf lists binary round_trip random_trees real_files real_trees
               LIBRARIES test_records)
