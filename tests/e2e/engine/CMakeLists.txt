add_executable(fake_engine fake_engine.c)
add_compile_definitions(FAKE_ENGINE="$<TARGET_FILE:fake_engine>")

fiveline_test(test_engine_programs SOURCES test_programs.c PROGRAMS fiveline-engine pbrain-fiveline)
fiveline_test(test_engine_fouls SOURCES test_fouls.c LIBRARIES test_games PROGRAMS fiveline-engine)
fiveline_test(test_engine_match SOURCES test_match.c
              PROGRAMS fiveline-engine pbrain-fiveline fake_engine)
fiveline_test(test_engine_server SOURCES test_server.c
              PROGRAMS fivelined pbrain-fiveline fake_engine)
set_tests_properties(test_engine_server PROPERTIES LABELS threads)
