add_library(fiveline_present STATIC describe.c narrate.c page.c scene.c
            coaching.c standings.c teaching.c)
target_link_libraries(fiveline_present PUBLIC fiveline_model fiveline_render)
