fiveline_tests(model LIBRARIES fiveline_words)
fiveline_tests(typing LIBRARIES fiveline_commands)
