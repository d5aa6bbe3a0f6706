add_library(fiveline_gomocup STATIC child.c driver.c gomocup.c)
target_link_libraries(fiveline_gomocup PUBLIC fiveline_engine fiveline_protocol)
