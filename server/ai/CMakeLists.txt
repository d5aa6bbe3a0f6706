add_library(fiveline_ai STATIC ai.c deepening.c external.c fair_queue.c job.c question.c thread_pool.c)
target_link_libraries(fiveline_ai PUBLIC fiveline_config fiveline_runtime PRIVATE fiveline_gomocup)
