add_library(fiveline_home STATIC folders.c profile.c token_file.c)
target_link_libraries(fiveline_home PUBLIC fiveline_protocol)
