fiveline_tests(fair_queue LIBRARIES fiveline_ai)
fiveline_tests(pool LIBRARIES fiveline_ai test_scenes PkgConfig::LIBEVENT LABELS threads)
