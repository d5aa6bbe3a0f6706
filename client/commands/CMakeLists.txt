add_library(fiveline_commands STATIC account.c commands.c create.c menu.c people.c play.c records.c
            start.c study.c visit.c)
target_link_libraries(fiveline_commands PUBLIC fiveline_session PRIVATE fiveline_record_command)
