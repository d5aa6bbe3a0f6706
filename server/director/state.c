#include "server/director/state.h"

#include "common/sys/loop.h"
#include "common/sys/now.h"
#include "server/lobby/clock.h"
#include "server/tournament/apply.h"

enum { RETRY_MS = SECOND_MS };

/* Everyone who hears of a change may ask for the standings, so the more entrants, the less often.
 */
enum { NEWS_MS = 100, NEWS_MS_PER_ENTRANT = 10 };

struct director *director_by_id(const struct directors *directors, int64_t id)
{
    struct director *director;
    HASH_FIND(hh, directors->by_id, &id, sizeof id, director);
    return director;
}

void director_wake(struct director *director)
{
    timer_start(director->timer, 0);
}

void director_put_off(struct director *director)
{
    director->retry_at_ms = now_ms() + RETRY_MS;
    director_wake(director);
}

void director_hold_players(struct director *director)
{
    const struct tournament *tournament = &director->tournament;
    struct player *held[MAX_ENTRANTS];
    int held_count = director->player_count;
    memcpy(held, director->players, sizeof held);
    director->player_count = 0;
    bool is_over = tournament_state(tournament) == LOBBY_OVER;
    for (int i = 1; !is_over && i <= tournament->entrant_count; i++) {
        const struct entrant *entrant = &tournament->entrants[i];
        if (entrant->is_withdrawn || entrant->who.kind != SEAT_HUMAN)
            continue;
        struct player *player =
            player_by_id(director->directors->rooms->players, entrant->who.player);
        director->players[director->player_count++] = player_retain(player);
        player->tournaments++;
    }
    for (int i = 0; i < held_count; i++) {
        held[i]->tournaments--;
        player_release(held[i]);
    }
}

void director_apply(struct director *director, const struct tournament_change *change)
{
    tournament_apply(&director->tournament, change);
    director_hold_players(director);
    if (change->kind == TOURNAMENT_PAIRED)
        director->round_at_ms = NEVER_MS;
    if (change->kind != TOURNAMENT_UNCHANGED && director->news_at_ms == NEVER_MS)
        director->news_at_ms =
            now_ms() + NEWS_MS + NEWS_MS_PER_ENTRANT * director->tournament.entrant_count;
    director_wake(director);
}

struct room *director_find_board(const struct director *director, int entrant)
{
    int round = director->tournament.round;
    const struct slot *slot = round ? tournament_slot(&director->tournament, entrant, round) : NULL;
    if (!slot || slot->result != RESULT_PLAYING)
        return NULL;
    return room_by_id(director->directors->rooms,
                      director->lobbies[round % 2][slot->opens ? entrant : slot->opponent]);
}
