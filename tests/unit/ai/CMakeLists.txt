fiveline_test(test_ai_lane SOURCES test_lane.c LIBRARIES fiveline_ai)
fiveline_test(test_ai_pool SOURCES test_pool.c LIBRARIES fiveline_ai test_scenes PkgConfig::LIBEVENT)
set_tests_properties(test_ai_pool PROPERTIES LABELS threads)
