add_library(fiveline_net STATIC allowance.c connection.c discovery.c listener.c network.c origin.c
            transport.c)
target_link_libraries(fiveline_net PUBLIC fiveline_host PRIVATE PkgConfig::OPENSSL)
