add_library(test_transcripts STATIC compare.c relay.c shell.c talk.c transcript.c)
target_link_libraries(test_transcripts PUBLIC client_test_support)

fiveline_tests(compare LIBRARIES test_transcripts)
fiveline_tests(profile LIBRARIES client_test_support PROGRAMS fiveline fivelined)
fiveline_tests(variant LIBRARIES test_matches PROGRAMS fivelined)
fiveline_tests(replay LIBRARIES test_transcripts
               PROGRAMS fiveline fivelined fiveline-engine pbrain-fiveline)

if(TARGET PkgConfig::HIREDIS AND REDIS_PROGRAM)
    file(GLOB transcripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/fixtures/*/redis/*.txt)
    add_test(NAME e2e_release_workers COMMAND e2e_release_replay ${transcripts})
    set_tests_properties(e2e_release_workers PROPERTIES ENVIRONMENT REDIS_PROGRAM=${REDIS_PROGRAM})
endif()
