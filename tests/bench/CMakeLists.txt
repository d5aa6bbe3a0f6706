add_library(load_generator STATIC backend_fiveline.c backend_redis.c churn.c client_set.c pair.c
                                  samples.c testbed.c usage.c)
target_link_libraries(load_generator PUBLIC test_redis_server Threads::Threads)

add_executable(fiveline-bench abuser.c bench_abuse.c bench_analysis.c bench_erasure.c
                              bench_guests.c bench_history.c bench_idle.c bench_library.c
                              bench_moves.c bench_scale.c bench_seek.c bench_soak.c
                              bench_spectators.c bench_startup.c
                              bench_tournament.c main.c past_games.c report.c)
target_link_libraries(fiveline-bench PRIVATE load_generator fiveline_store ssh_test_support
                      PkgConfig::OPENSSL)
add_dependencies(fiveline-bench fiveline fivelined)

fiveline_tests(soak LIBRARIES load_generator PROGRAMS fivelined LABELS threads)
