add_library(fiveline_session STATIC connection.c events.c reconnect.c session.c sign_in.c status.c
            view.c)
target_link_libraries(fiveline_session PUBLIC fiveline_home fiveline_options fiveline_words)
