add_library(test_five_support STATIC boards.c puzzles.c)
target_link_libraries(test_five_support PUBLIC fiveline_five)

foreach(part grid memo network puzzles solve)
    fiveline_test(test_five_${part} SOURCES test_${part}.c LIBRARIES test_five_support)
endforeach()
fiveline_test(test_five_search SOURCES test_search.c LIBRARIES test_five_support Threads::Threads)
fiveline_test(test_five_training SOURCES test_training.c
              LIBRARIES test_five_support fiveline_training)

add_executable(bench_five_puzzles bench_puzzles.c)
target_link_libraries(bench_five_puzzles PRIVATE test_five_support)
