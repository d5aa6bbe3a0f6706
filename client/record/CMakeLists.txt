add_library(fiveline_record_command STATIC record_board.c record_command.c record_file.c
            record_pick.c)
target_link_libraries(fiveline_record_command PUBLIC fiveline_record PRIVATE fiveline_render)
