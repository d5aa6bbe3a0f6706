add_library(test_records STATIC records.c)
target_link_libraries(test_records PUBLIC test_games fiveline_record)

fiveline_test(test_record_text SOURCES test_text.c LIBRARIES test_records)
fiveline_test(test_record_sgf SOURCES test_sgf.c LIBRARIES test_records)
fiveline_test(test_record_lists SOURCES test_lists.c LIBRARIES test_records)
fiveline_test(test_record_round_trip SOURCES test_round_trip.c LIBRARIES test_records)
fiveline_test(test_record_real_files SOURCES test_real_files.c LIBRARIES test_records)
