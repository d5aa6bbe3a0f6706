/* Tournaments are brought back by applying their stored changes. */
#pragma once

#include "server/director/state.h"

/* From any thread that has the database. Only on success is there a tournament to free. */
bool tournament_load(struct database *database, int64_t id, struct tournament *tournament,
                     bool *is_filed, struct problem *problem);

/* At start-up, after the rooms. One whose rows are damaged is logged and left out. */
bool directors_recover(struct directors *directors, struct database *database,
                       struct problem *problem);
