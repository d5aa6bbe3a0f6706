add_subdirectory(net)
add_subdirectory(model)
add_subdirectory(present)
add_subdirectory(config)
add_subdirectory(record)
add_subdirectory(study)
add_subdirectory(app)
add_subdirectory(plain)
add_subdirectory(ui)

add_executable(fiveline main.c)
target_link_libraries(fiveline PRIVATE fiveline_plain fiveline_ui fiveline_record_command
                      fiveline_sandbox)
install(TARGETS fiveline)
