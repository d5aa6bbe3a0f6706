fiveline_tests(address line settings)
fiveline_tests(action_codec message LIBRARIES test_games)
