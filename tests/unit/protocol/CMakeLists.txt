fiveline_test(test_protocol_line SOURCES test_line.c)
fiveline_test(test_protocol_names SOURCES test_names.c)
fiveline_test(test_protocol_settings SOURCES test_settings.c)
fiveline_test(test_protocol_plays SOURCES test_plays.c LIBRARIES test_games)
