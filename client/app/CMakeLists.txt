add_library(fiveline_app STATIC app.c best_game.c events.c frontend.c listing.c menu.c
            menu_lobbies.c pending.c seek.c status.c view.c
            auto_skill.c coach.c hall.c hall_page.c practice.c study_engine.c study_keeper.c)
target_link_libraries(fiveline_app PUBLIC fiveline_client_net fiveline_study)

add_subdirectory(commands)
