add_library(fiveline_client_net STATIC discovery.c link.c local_server.c tls.c)
target_link_libraries(fiveline_client_net PUBLIC fiveline_protocol PRIVATE PkgConfig::OPENSSL)
