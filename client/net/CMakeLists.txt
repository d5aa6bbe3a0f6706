add_library(fiveline_client_net STATIC connector.c discovery.c link.c local_gateway.c
            local_server.c login.c net.c requests.c service.c)
target_link_libraries(fiveline_client_net PUBLIC fiveline_client_config fiveline_loop)
