pkg_check_modules(LIBEVENT_HTTP REQUIRED IMPORTED_TARGET libevent_extra)

add_executable(fivelined daemon.c main.c metrics.c options.c)
target_link_libraries(fivelined PRIVATE fiveline_command PkgConfig::LIBEVENT_HTTP)
install(TARGETS fivelined)
