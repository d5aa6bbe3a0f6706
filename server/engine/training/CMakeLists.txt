add_library(fiveline_training STATIC
    dataset.c game_file.c model.c model_layers.c model_points.c selfplay.c training.c
    weights_file.c)
target_link_libraries(fiveline_training PUBLIC fiveline_five)
# These let the loops over all weights use vectors, and change no result.
target_compile_options(fiveline_training PRIVATE -fno-math-errno -fno-trapping-math)
