add_library(fiveline_command STATIC accounts.c admin.c advice.c chat.c dispatch.c entering.c errand.c help.c
            lobbies.c past.c play.c quota.c secrets.c table.c)
target_link_libraries(fiveline_command PUBLIC fiveline_live)
