add_library(fiveline_session STATIC expiry.c id_index.c player.c session.c)
target_link_libraries(fiveline_session PUBLIC fiveline_config fiveline_net fiveline_store)
