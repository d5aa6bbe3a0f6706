add_library(fiveline_runtime STATIC job_thread.c log.c now.c)
target_link_libraries(fiveline_runtime PUBLIC fiveline_protocol PkgConfig::LIBEVENT Threads::Threads)
