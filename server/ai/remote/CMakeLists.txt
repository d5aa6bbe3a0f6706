option(FIVELINE_REDIS "Support ai.redis and --worker, if hiredis is installed" ON)
if(FIVELINE_REDIS)
    pkg_check_modules(HIREDIS IMPORTED_TARGET GLOBAL hiredis>=0.14)
endif()

add_library(fiveline_job_text STATIC answer_text.c job_text.c)
target_link_libraries(fiveline_job_text PUBLIC fiveline_ai fiveline_engine)

add_library(fiveline_no_redis STATIC no_redis.c)
target_link_libraries(fiveline_no_redis PUBLIC fiveline_protocol)

if(TARGET PkgConfig::HIREDIS)
    add_library(fiveline_remote STATIC redis_connect.c redis_connection.c redis_link.c redis_queue.c
                remote.c worker.c)
    target_link_libraries(fiveline_remote PRIVATE fiveline_config fiveline_runtime fiveline_job_text
                          PkgConfig::HIREDIS PkgConfig::SODIUM)
else()
    message(STATUS "ai.redis and --worker are left out: they need hiredis")
    add_library(fiveline_remote ALIAS fiveline_no_redis)
endif()
