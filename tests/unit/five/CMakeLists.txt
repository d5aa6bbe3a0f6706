add_library(test_five_support STATIC boards.c puzzles.c)
target_link_libraries(test_five_support PUBLIC fiveline_five)

fiveline_tests(analyse grid limits nnue pvs tt puzzles solve LIBRARIES test_five_support)
fiveline_tests(search LIBRARIES test_five_support Threads::Threads)
fiveline_tests(training LIBRARIES test_five_support fiveline_training)

add_executable(bench_five_puzzles bench_puzzles.c)
target_link_libraries(bench_five_puzzles PRIVATE test_five_support)
fiveline_tests(parallel LIBRARIES test_five_support LABELS threads)
