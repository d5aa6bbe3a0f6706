add_library(fiveline_commands STATIC account.c admin.c analyse.c board.c command.c connect.c
            create.c dispatch.c join.c move.c opponent.c paged_list.c people.c play.c quit.c
            record_source.c records.c review.c ssh.c start.c study.c talk.c
            attempt.c coach.c learn.c look.c tournament.c tournament_reports.c)
target_link_libraries(fiveline_commands PUBLIC fiveline_app PRIVATE fiveline_record_command)
