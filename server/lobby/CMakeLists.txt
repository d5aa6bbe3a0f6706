add_library(fiveline_lobby STATIC announce.c apply.c clock.c decide.c decide_play.c
            decide_proposals.c decide_seats.c drawing.c journal_read.c journal_write.c
            lobby.c summary.c)
target_link_libraries(fiveline_lobby PUBLIC fiveline_protocol PRIVATE fiveline_record fiveline_render)
