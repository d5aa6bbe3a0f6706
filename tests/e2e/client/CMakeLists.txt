add_library(client_test_support STATIC player.c viewer.c)
target_link_libraries(client_test_support PUBLIC test_support PkgConfig::VTERM)

foreach(name plain connection screen lan)
    fiveline_test(client_${name}_test SOURCES ${name}_test.c LIBRARIES client_test_support
                  PROGRAMS fiveline fivelined)
endforeach()
fiveline_test(client_tls_test SOURCES tls_test.c LIBRARIES client_test_support PkgConfig::OPENSSL
              PROGRAMS fiveline fivelined)
fiveline_test(client_snapshot_test SOURCES snapshot_test.c LIBRARIES fiveline_model
              PROGRAMS fivelined)
