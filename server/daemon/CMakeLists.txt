pkg_check_modules(LIBEVENT_HTTP REQUIRED IMPORTED_TARGET libevent_extra)

# Apart from the program, so that a test can link it as it is without hiredis.
add_library(fiveline_daemon OBJECT allocation.c daemon.c main.c metrics.c mistakes.c options.c)
target_link_libraries(fiveline_daemon PUBLIC fiveline_command PkgConfig::LIBEVENT_HTTP)

add_executable(fivelined)
target_link_libraries(fivelined PRIVATE fiveline_daemon fiveline_remote)
install(TARGETS fivelined)
