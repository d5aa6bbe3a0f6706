add_library(test_scenes STATIC novice.c scenes.c)
target_link_libraries(test_scenes PUBLIC test_support fiveline_engine)

fiveline_tests(levels ladder exact threats openings review verdict LIBRARIES test_scenes)
fiveline_tests(brain LIBRARIES fiveline_gomocup)
fiveline_tests(score LIBRARIES fiveline_match)
