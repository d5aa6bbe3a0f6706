# Three libraries, so that a program links libevent and OpenSSL only if it uses them.
add_library(fiveline_sys STATIC file.c now.c program.c socket.c spawn.c thread.c
            unix_socket.c wakeup.c)
target_link_libraries(fiveline_sys PUBLIC fiveline_base Threads::Threads)

add_library(fiveline_loop STATIC loop.c signals.c)
target_link_libraries(fiveline_loop PUBLIC fiveline_sys PkgConfig::LIBEVENT)

add_library(fiveline_transport STATIC tls.c transport.c)
target_link_libraries(fiveline_transport PUBLIC fiveline_sys PRIVATE PkgConfig::OPENSSL)
