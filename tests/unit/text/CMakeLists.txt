fiveline_tests(decode names)
