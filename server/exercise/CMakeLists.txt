# Each line of puzzles.txt becomes a string of the program.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS puzzles.txt)
file(READ puzzles.txt puzzles)
string(REGEX REPLACE "([^\r\n]+)" "\"\\1\"," puzzles "${puzzles}")
file(CONFIGURE OUTPUT puzzles.inc CONTENT "${puzzles}")

add_library(fiveline_exercise STATIC lessons.c puzzles.c)
target_include_directories(fiveline_exercise PRIVATE ${PROJECT_BINARY_DIR})
target_link_libraries(fiveline_exercise PUBLIC fiveline_protocol)
