#include "server/tournament/tournament.h"

#include <stdlib.h>

#include "common/base/memory.h"

void tournament_copy(struct tournament *copy, const struct tournament *tournament)
{
    size_t entrants = tournament->entrants ? (size_t)tournament->entrant_count + 1 : 0;
    *copy = *tournament;
    copy->entrants = memory_copy(tournament->entrants, entrants, sizeof *copy->entrants);
    copy->barred =
        memory_copy(tournament->barred, (size_t)tournament->barred_count, sizeof *copy->barred);
}

void tournament_free(struct tournament *tournament)
{
    free(tournament->entrants);
    free(tournament->barred);
}

enum lobby_state tournament_state(const struct tournament *tournament)
{
    bool has_no_more_rounds = tournament->is_cut_short ||
                              (tournament->round > 0 && tournament->round == tournament->rounds);
    if (has_no_more_rounds && tournament->games_running == 0)
        return LOBBY_OVER;
    return tournament->round == 0 ? LOBBY_WAITING : LOBBY_PLAYING;
}

int tournament_find_player(const struct tournament *tournament, int64_t player)
{
    for (int i = 1; player != NO_PLAYER && i <= tournament->entrant_count; i++)
        if (tournament->entrants[i].who.player == player)
            return i;
    return NO_ENTRANT;
}

int tournament_find_name(const struct tournament *tournament, const char *name)
{
    for (int i = 1; i <= tournament->entrant_count; i++)
        if (name_equal(tournament->entrants[i].who.name, name))
            return i;
    return NO_ENTRANT;
}

bool tournament_is_entered_by(const struct tournament *tournament, int64_t player)
{
    int entrant = tournament_find_player(tournament, player);
    return entrant != NO_ENTRANT && !tournament->entrants[entrant].is_withdrawn;
}

int tournament_count_active(const struct tournament *tournament)
{
    int count = 0;
    for (int i = 1; i <= tournament->entrant_count; i++)
        count += !tournament->entrants[i].is_withdrawn;
    return count;
}
