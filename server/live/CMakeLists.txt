add_library(fiveline_live STATIC audience.c commit.c hub.c listing.c orders.c player.c recovery.c
            room.c room_ai.c room_time.c roster.c session.c upkeep.c)
target_link_libraries(fiveline_live PUBLIC fiveline_ai fiveline_config fiveline_lobby fiveline_net
                      fiveline_store PkgConfig::SODIUM)
