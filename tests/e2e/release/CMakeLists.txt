add_library(test_transcripts STATIC compare.c relay.c shell.c talk.c transcript.c)
target_link_libraries(test_transcripts PUBLIC client_test_support)

fiveline_tests(compare LIBRARIES test_transcripts)
fiveline_tests(replay LIBRARIES test_transcripts
               PROGRAMS fiveline fivelined fiveline-engine pbrain-fiveline)
