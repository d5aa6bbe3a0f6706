add_library(fiveline_five STATIC
    bench.c candidates.c five.c vcf.c grid.c grid_fouls.c tt.c nnue.c
    nnue_avx2.c nnue_portable.c parallel.c pattern.c picker.c vct.c proof_numbers.c pvs.c
    pvs_heuristics.c pvs_root.c shape.c solve.c threat.c weights.c)
target_link_libraries(fiveline_five PUBLIC fiveline_generic)
