add_library(fiveline_room STATIC bar.c charges.c code.c commit.c fair_play.c invitations.c listing.c
            members.c pairing.c rating_hook.c recovery.c
            request_queue.c requests.c room.c room_ai.c room_time.c state.c)
target_link_libraries(fiveline_room PUBLIC fiveline_ai fiveline_lobby fiveline_session
                      PkgConfig::SODIUM)
