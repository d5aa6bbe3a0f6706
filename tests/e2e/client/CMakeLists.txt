add_library(client_test_support STATIC match.c player.c viewer.c)
target_link_libraries(client_test_support PUBLIC test_support PkgConfig::VTERM)

fiveline_tests(plain connection screen lan learner lists opponents study typing waiting tournament
               LIBRARIES client_test_support PROGRAMS fiveline fivelined)
fiveline_tests(tls LIBRARIES client_test_support PkgConfig::OPENSSL PROGRAMS fiveline fivelined)
fiveline_tests(snapshot LIBRARIES fiveline_model PROGRAMS fivelined)
fiveline_tests(net LIBRARIES client_test_support fiveline_client_net PROGRAMS fivelined)
fiveline_tests(learning LIBRARIES client_test_support fiveline_exercise
               PROGRAMS fiveline fivelined fiveline-engine)
fiveline_tests(accounts LIBRARIES client_test_support PROGRAMS fiveline fivelined)
fiveline_tests(newer_server older_server LIBRARIES client_test_support PROGRAMS fiveline)
add_dependencies(e2e_client_waiting faulty_disk)
target_compile_definitions(e2e_client_waiting PRIVATE FAULTY_DISK="$<TARGET_FILE:faulty_disk>")
