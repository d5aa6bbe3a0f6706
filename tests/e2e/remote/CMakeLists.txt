add_executable(fivelined_without_hiredis)
target_link_libraries(fivelined_without_hiredis PRIVATE fiveline_daemon fiveline_no_redis)
add_compile_definitions(WITHOUT_HIREDIS="$<TARGET_FILE:fivelined_without_hiredis>")
fiveline_tests(no_redis PROGRAMS fivelined_without_hiredis)

# Debian's redis-check-rdb is the server itself, when it is run under the server's name.
find_program(REDIS_PROGRAM NAMES redis-server valkey-server redis-check-rdb)
if(NOT TARGET PkgConfig::HIREDIS OR NOT REDIS_PROGRAM)
    message(STATUS "The workers' tests are left out: they need hiredis and Redis")
    return()
endif()

add_library(test_remote_processes STATIC processes.c redis.c)
target_link_libraries(test_remote_processes PUBLIC test_support PkgConfig::HIREDIS)
target_compile_definitions(test_remote_processes PRIVATE REDIS_PROGRAM="${REDIS_PROGRAM}")
fiveline_tests(workers faults LIBRARIES test_remote_processes PROGRAMS fivelined LABELS threads)
