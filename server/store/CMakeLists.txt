pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3>=3.34)

add_library(fiveline_store STATIC bans.c database.c directory.c erasures.c glicko.c history.c lobbies.c
            players.c ratings.c salvage.c schema.c store.c tournaments.c unfiled.c)
target_link_libraries(fiveline_store PUBLIC fiveline_game fiveline_runtime
                      PRIVATE fiveline_record PkgConfig::SODIUM PkgConfig::SQLITE m)
