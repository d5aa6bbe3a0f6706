add_library(test_support STATIC certificate.c peer.c process.c scratch.c server.c)
target_link_libraries(test_support PUBLIC fiveline_protocol PkgConfig::CMOCKA)
