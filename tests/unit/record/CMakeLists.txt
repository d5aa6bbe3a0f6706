add_library(test_records STATIC records.c)
target_link_libraries(test_records PUBLIC test_games fiveline_record)

fiveline_tests(tree native sgf lists round_trip real_files LIBRARIES test_records)
