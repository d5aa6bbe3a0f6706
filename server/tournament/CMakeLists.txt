add_library(fiveline_tournament STATIC apply.c berger.c csv.c decide.c journal.c matching.c
            standings.c swiss.c tournament.c trf.c)
target_link_libraries(fiveline_tournament PUBLIC fiveline_lobby PRIVATE PkgConfig::UTF8PROC)
