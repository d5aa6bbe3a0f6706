pkg_check_modules(NCURSES REQUIRED ncursesw)
add_library(fiveline_ui STATIC board_discs.c board_layout.c board_tiles.c board_view.c canvas.c draw.c
            editing.c form.c input.c list_view.c panel.c terminal.c ui.c)
target_include_directories(fiveline_ui PRIVATE ${NCURSES_INCLUDE_DIRS})
target_link_libraries(fiveline_ui PUBLIC fiveline_commands
                      PRIVATE ${NCURSES_LINK_LIBRARIES} PkgConfig::UTF8PROC)
