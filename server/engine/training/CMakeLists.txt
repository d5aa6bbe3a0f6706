add_library(fiveline_training STATIC
    lessons.c model.c model_pass.c selfplay.c training.c transcript.c weights_file.c)
target_link_libraries(fiveline_training PUBLIC fiveline_five)
