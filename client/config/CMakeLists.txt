add_library(fiveline_client_config STATIC endpoint.c folders.c guest.c options.c pin.c presets.c profile.c strength.c
            token_file.c usage.c
            progress.c tournament_options.c)
target_link_libraries(fiveline_client_config PUBLIC fiveline_protocol fiveline_transport)
