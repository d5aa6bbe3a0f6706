#include "server/director/loading.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "server/director/boards.h"
#include "server/director/director.h"
#include "server/runtime/log.h"
#include "server/store/tournaments.h"
#include "server/tournament/journal.h"

static bool replay_journal(struct database *database, struct tournament *tournament,
                           struct problem *why)
{
    bool sound = true;
    tournaments_query_journal(database, tournament->id);
    while (sound && database_next_row(database)) {
        char *line = memory_copy_text(database_text(database, 0));
        sound = tournament_replay(line, tournament, why);
        free(line);
    }
    return sound && ((tournament->organiser != NO_PLAYER && !database_fault(database)) ||
                     refuse(why, ERROR_STORAGE, "its journal cannot be read"));
}

bool tournament_load(struct database *database, int64_t id, struct tournament *tournament,
                     bool *is_filed, struct problem *problem)
{
    *tournament = (struct tournament){.id = id};
    if (!tournaments_find(database, id, tournament->title, is_filed))
        return refuse(problem, ERROR_NOT_FOUND, "there is no tournament %" PRId64, id);
    struct problem why;
    if (replay_journal(database, tournament, &why) &&
        (!*is_filed || tournament_state(tournament) == LOBBY_OVER ||
         refuse(&why, ERROR_STORAGE, "its journal ends too soon")))
        return true;
    tournament_free(tournament);
    return refuse(problem, ERROR_STORAGE, "tournament %" PRId64 " is damaged: %s", id, why.text);
}

static void restore(struct directors *directors, const struct tournament *tournament,
                    struct database *database)
{
    struct player *players[MAX_ENTRANTS + 1] = {0};
    for (int i = 1; i <= tournament->entrant_count; i++) {
        struct stored_player stored = {.id = tournament->entrants[i].who.player};
        if (tournament->entrants[i].who.kind != SEAT_HUMAN || tournament->entrants[i].is_withdrawn)
            continue;
        players_find_by_id(database, stored.id, &stored);
        players[i] = player_load(directors->rooms->players, &stored);
        player_claim_name(players[i]);
    }
    director_restore(directors, tournament, false);
    for (int i = 1; i <= tournament->entrant_count; i++)
        player_release(players[i]);
}

bool directors_recover(struct directors *directors, struct database *database,
                       struct problem *problem)
{
    directors->last_id = tournaments_last_id(database);
    for (int64_t id = 0; (id = tournaments_next_unfiled(database, id));) {
        struct tournament tournament;
        bool is_filed;
        if (tournament_load(database, id, &tournament, &is_filed, problem))
            restore(directors, &tournament, database);
        else
            log_error("%s, so it is set aside: " RECOVERY_ADVICE, problem->text);
    }
    boards_recover(directors);
    return database_finish(database, problem);
}
