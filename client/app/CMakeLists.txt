add_library(fiveline_app STATIC app.c events.c frontend.c listing.c menu.c pending.c status.c
            view.c)
target_link_libraries(fiveline_app PUBLIC fiveline_client_net fiveline_present)

add_subdirectory(commands)
