# C11 cannot include a binary file, so the weights become a list of bytes.
file(READ weights.nnue weights HEX)
string(REGEX REPLACE ".." "0x\\0," weights "${weights}")
file(CONFIGURE OUTPUT weights_nnue.inc CONTENT "@weights@\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS weights.nnue)

add_library(fiveline_five STATIC
    bench.c candidates.c five.c grid.c grid_fouls.c nnue.c nnue_avx2.c nnue_neon.c
    nnue_portable.c nnue_prepare.c parallel.c pattern.c picker.c proof_numbers.c pvs.c
    pvs_heuristics.c pvs_root.c pvs_table.c shape.c solve.c tally.c threat.c tt.c vcf.c vct.c weights.c)
target_include_directories(fiveline_five PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(fiveline_five PUBLIC fiveline_generic)

# Checked loads make these ten times as slow. The plain C kernels, which a test holds them to, read
# the same memory and stay checked.
if(FIVELINE_SANITIZE)
    set_source_files_properties(nnue_avx2.c PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
endif()
