add_library(fiveline_gomocup STATIC brain.c child.c driver.c gomocup.c info.c opening_question.c
            stone_list.c)
target_link_libraries(fiveline_gomocup PUBLIC fiveline_engine fiveline_protocol)
