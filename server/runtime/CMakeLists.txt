add_library(fiveline_runtime STATIC completion_queue.c job_thread.c log.c spoken_code.c)
target_link_libraries(fiveline_runtime PUBLIC fiveline_loop fiveline_text PRIVATE PkgConfig::SODIUM)
