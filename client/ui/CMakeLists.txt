pkg_check_modules(NCURSES REQUIRED ncursesw>=6.1)
file(GLOB SCREENS CONFIGURE_DEPENDS screen_*.c)
add_library(fiveline_ui STATIC ${SCREENS} board_cells.c board_discs.c board_draw.c board_layout.c board_tiles.c
            board_view.c buttons.c canvas.c chat_log.c command_line.c editing.c footer.c invitation_bar.c list_view.c
            panel.c run.c terminal.c ui.c)
target_include_directories(fiveline_ui PRIVATE ${NCURSES_INCLUDE_DIRS})
target_link_libraries(fiveline_ui PUBLIC fiveline_commands
                      PRIVATE ${NCURSES_LINK_LIBRARIES})
