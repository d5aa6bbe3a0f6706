add_library(fiveline_protocol STATIC address.c line.c name.c plays.c points.c settings.c text.c)
target_link_libraries(fiveline_protocol PUBLIC fiveline_game PRIVATE PkgConfig::UTF8PROC)
