add_library(fiveline_client_config STATIC folders.c options.c presets.c profile.c token_file.c
            usage.c)
target_link_libraries(fiveline_client_config PUBLIC fiveline_client_net)
