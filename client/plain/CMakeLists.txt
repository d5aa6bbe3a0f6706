add_library(fiveline_plain STATIC keyboard.c plain.c report.c)
target_link_libraries(fiveline_plain PUBLIC fiveline_commands)
