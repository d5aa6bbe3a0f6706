add_library(fiveline_words STATIC describe.c narrate.c page.c scene.c)
target_link_libraries(fiveline_words PUBLIC fiveline_model)
