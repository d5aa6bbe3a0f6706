add_library(fiveline_bot STATIC bot.c sitting.c terms.c)
target_link_libraries(fiveline_bot PUBLIC fiveline_ai fiveline_client_net fiveline_gomocup
                      PRIVATE fiveline_present)
