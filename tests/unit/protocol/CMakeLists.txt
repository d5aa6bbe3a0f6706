fiveline_tests(line names settings)
fiveline_tests(plays LIBRARIES test_games)
