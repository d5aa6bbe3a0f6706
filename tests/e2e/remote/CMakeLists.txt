add_executable(fivelined_without_hiredis)
target_link_libraries(fivelined_without_hiredis PRIVATE fiveline_daemon fiveline_no_redis)
add_compile_definitions(WITHOUT_HIREDIS="$<TARGET_FILE:fivelined_without_hiredis>")
fiveline_tests(no_redis PROGRAMS fivelined_without_hiredis)

if(NOT TARGET PkgConfig::HIREDIS OR NOT REDIS_PROGRAM)
    message(STATUS "The workers' tests are left out: they need hiredis and Redis")
    return()
endif()

add_library(test_remote_processes STATIC processes.c redis.c)
target_link_libraries(test_remote_processes PUBLIC test_redis_server PkgConfig::HIREDIS)
fiveline_tests(workers faults LIBRARIES test_remote_processes PROGRAMS fivelined LABELS threads)
