add_library(fiveline_plain STATIC keyboard.c menu_numbers.c plain.c report.c time_warning.c)
target_link_libraries(fiveline_plain PUBLIC fiveline_commands)
