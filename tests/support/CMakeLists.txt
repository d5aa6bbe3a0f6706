add_library(test_support STATIC certificate.c peer.c process.c scratch.c server.c)
target_link_libraries(test_support PUBLIC fiveline_protocol PkgConfig::CMOCKA)

find_program(REDIS_PROGRAM NAMES redis-server valkey-server redis-check-rdb)
add_library(test_redis_server STATIC redis_server.c)
target_link_libraries(test_redis_server PUBLIC test_support)
target_compile_definitions(test_redis_server PRIVATE REDIS_PROGRAM="${REDIS_PROGRAM}")
