add_library(fiveline_host STATIC log.c now.c worker.c)
target_link_libraries(fiveline_host PUBLIC fiveline_protocol PkgConfig::LIBEVENT Threads::Threads)
