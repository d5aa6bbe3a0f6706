fiveline_tests(names)
