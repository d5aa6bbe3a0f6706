add_library(fiveline_link STATIC discovery.c link.c local_server.c tls.c)
target_link_libraries(fiveline_link PUBLIC fiveline_protocol PRIVATE PkgConfig::OPENSSL)
