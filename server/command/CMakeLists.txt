add_library(fiveline_command STATIC accounts.c admin.c analysis.c bans.c chat.c coach.c command_job.c create.c dispatch.c eraser.c
            exercises.c history.c lobbies.c login.c password.c play.c quota.c reply.c seating.c secrets.c seek.c
            server.c table.c tournament.c tournament_export.c tournament_reports.c)
target_link_libraries(fiveline_command PUBLIC fiveline_director PRIVATE fiveline_exercise fiveline_record)
