add_library(fiveline_options STATIC options.c presets.c usage.c)
target_link_libraries(fiveline_options PUBLIC fiveline_link)
