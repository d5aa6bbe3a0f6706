add_library(fiveline_five STATIC
    bench.c candidates.c effort.c five.c fours.c grid.c grid_fouls.c memo.c network.c
    network_avx2.c network_portable.c parallel.c pattern.c picker.c proof.c proof_notes.c pvs.c
    pvs_judge.c pvs_root.c shape.c solve.c threat.c weights.c)
target_link_libraries(fiveline_five PUBLIC fiveline_game fiveline_base Threads::Threads m)
