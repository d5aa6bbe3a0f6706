add_library(fiveline_net STATIC budget.c connection.c connection_input.c connection_output.c
            discovery.c listener.c meter.c network.c
            peer_address.c proxy.c proxy_header.c rate_limit.c)
target_link_libraries(fiveline_net PUBLIC fiveline_config fiveline_runtime fiveline_transport)
