fiveline_tests(board LIBRARIES fiveline_render)
