fiveline_tests(address line manual settings)
fiveline_tests(action_codec message LIBRARIES test_games)
