add_library(fiveline_commands STATIC account.c create.c dispatch.c join.c menu.c people.c play.c records.c
            review.c start.c)
target_link_libraries(fiveline_commands PUBLIC fiveline_app PRIVATE fiveline_record_command)
