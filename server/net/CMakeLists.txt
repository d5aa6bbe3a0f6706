add_library(fiveline_net STATIC connection.c discovery.c listener.c network.c peer_address.c
            rate_limit.c transport.c)
target_link_libraries(fiveline_net PUBLIC fiveline_runtime PRIVATE PkgConfig::OPENSSL)
