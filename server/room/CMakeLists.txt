add_library(fiveline_room STATIC commit.c listing.c members.c recovery.c requests.c room.c room_ai.c
            room_time.c)
target_link_libraries(fiveline_room PUBLIC fiveline_ai fiveline_lobby fiveline_session
                      PkgConfig::SODIUM)
