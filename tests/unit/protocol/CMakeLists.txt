fiveline_tests(address line settings)
fiveline_tests(plays LIBRARIES test_games)
