add_library(fiveline_engine_cli STATIC arguments.c input.c)
target_link_libraries(fiveline_engine_cli PUBLIC fiveline_engine fiveline_record)

add_executable(fiveline-engine bot.c commands.c development.c diagram.c main.c miner.c query.c)
target_link_libraries(fiveline-engine PRIVATE fiveline_bot fiveline_engine_cli fiveline_match
                      fiveline_exercise fiveline_record_command fiveline_training)

add_executable(pbrain-fiveline manager.c pbrain.c)
target_link_libraries(pbrain-fiveline PRIVATE fiveline_engine_cli fiveline_gomocup)

install(TARGETS fiveline-engine pbrain-fiveline)
