add_executable(fake_engine fake_engine.c)
add_compile_definitions(FAKE_ENGINE="$<TARGET_FILE:fake_engine>")

fiveline_tests(programs match PROGRAMS fiveline-engine pbrain-fiveline fake_engine)
fiveline_tests(fouls LIBRARIES test_games PROGRAMS fiveline-engine)
fiveline_tests(server PROGRAMS fivelined pbrain-fiveline fake_engine LABELS threads)
fiveline_tests(bot LIBRARIES fiveline_game PROGRAMS fivelined fiveline-engine fake_engine
               LABELS threads)
