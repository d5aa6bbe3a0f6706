add_library(fiveline_study STATIC annotate.c diagram.c engine_lines.c record_lobby.c study.c study_file.c
            study_scene.c study_words.c)
target_link_libraries(fiveline_study PUBLIC fiveline_present fiveline_record
                      PRIVATE fiveline_client_config fiveline_record_command)
