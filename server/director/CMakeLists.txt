add_library(fiveline_director STATIC boards.c director.c loading.c news.c requests.c state.c)
target_link_libraries(fiveline_director PUBLIC fiveline_room fiveline_tournament)
