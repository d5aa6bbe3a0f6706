add_every_subdirectory()

add_executable(fiveline main.c)
target_link_libraries(fiveline PRIVATE fiveline_plain fiveline_screen fiveline_record_command)
install(TARGETS fiveline)
