add_executable(fivelined_without_hiredis)
target_link_libraries(fivelined_without_hiredis PRIVATE fiveline_daemon fiveline_no_remote)
add_compile_definitions(WITHOUT_HIREDIS="$<TARGET_FILE:fivelined_without_hiredis>")
fiveline_tests(absent PROGRAMS fivelined_without_hiredis)

# Debian's redis-check-rdb is the server itself, when it is run under the server's name.
find_program(REDIS_PROGRAM NAMES redis-server valkey-server redis-check-rdb)
if(NOT TARGET PkgConfig::HIREDIS OR NOT REDIS_PROGRAM)
    message(STATUS "The workers' tests are left out: they need hiredis and Redis")
    return()
endif()

add_library(test_farm STATIC farm.c redis.c)
target_link_libraries(test_farm PUBLIC test_support PkgConfig::HIREDIS)
target_compile_definitions(test_farm PRIVATE REDIS_PROGRAM="${REDIS_PROGRAM}")
fiveline_tests(workers nonsense LIBRARIES test_farm PROGRAMS fivelined LABELS threads)
