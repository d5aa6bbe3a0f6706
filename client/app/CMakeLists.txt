add_library(fiveline_app STATIC app.c events.c login.c net.c reconnect.c status.c view.c)
target_link_libraries(fiveline_app PUBLIC fiveline_client_config fiveline_present)

add_subdirectory(commands)
