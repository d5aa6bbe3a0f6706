add_library(fiveline_ai STATIC ai.c crew.c guest.c job.c lane.c)
target_link_libraries(fiveline_ai PUBLIC fiveline_protocol
                      PRIVATE fiveline_gomocup PkgConfig::LIBEVENT Threads::Threads)
