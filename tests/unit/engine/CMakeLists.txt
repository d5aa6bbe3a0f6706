add_library(test_scenes STATIC scenes.c)
target_link_libraries(test_scenes PUBLIC test_support fiveline_engine)

foreach(name levels exact threats openings review verdict)
    fiveline_test(test_engine_${name} SOURCES test_${name}.c LIBRARIES test_scenes)
endforeach()
fiveline_test(test_engine_brain SOURCES test_brain.c LIBRARIES fiveline_gomocup)
fiveline_test(test_engine_score SOURCES test_score.c LIBRARIES fiveline_match)
