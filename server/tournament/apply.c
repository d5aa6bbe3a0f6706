#include "server/tournament/apply.h"

#include <string.h>

#include "common/base/memory.h"
#include "server/tournament/berger.h"

typedef void applier(struct tournament *tournament, const struct tournament_change *change);

static void apply_entered(struct tournament *tournament, const struct tournament_change *change)
{
    int number = ++tournament->entrant_count;
    tournament->entrants =
        memory_resize(tournament->entrants, (size_t)number + 1, sizeof *tournament->entrants);
    struct entrant *entrant = &tournament->entrants[number];
    *entrant = (struct entrant){.who = change->who};
    if (tournament->round > 0)
        entrant->rounds[1].result = RESULT_HALF_BYE;
    tournament->entries++;
}

static void apply_withdrew(struct tournament *tournament, const struct tournament_change *change)
{
    struct entrant *entrant = &tournament->entrants[change->entrant];
    if (tournament->round > 0) {
        entrant->is_withdrawn = true;
        return;
    }
    size_t later = (size_t)(tournament->entrant_count-- - change->entrant);
    memmove(entrant, entrant + 1, later * sizeof *entrant);
}

static void apply_removed(struct tournament *tournament, const struct tournament_change *change)
{
    tournament->barred = memory_resize(tournament->barred, (size_t)tournament->barred_count + 1,
                                       sizeof *tournament->barred);
    tournament->barred[tournament->barred_count++] =
        tournament->entrants[change->entrant].who.player;
    apply_withdrew(tournament, change);
}

static void apply_returned(struct tournament *tournament, const struct tournament_change *change)
{
    tournament->entrants[change->entrant].is_withdrawn = false;
    tournament->entrants[change->entrant].returns++;
}

static void apply_paired(struct tournament *tournament, const struct tournament_change *change)
{
    int round = ++tournament->round;
    bool is_swiss = tournament->system == SYSTEM_SWISS;
    if (round == 1)
        tournament->started_unix_seconds = change->unix_seconds;
    if (!is_swiss)
        tournament->rounds = berger_count_rounds(tournament->entrant_count);
    for (int i = 0; i < change->pairing.count; i++) {
        struct pair pair = change->pairing.pairs[i];
        struct slot *opener = &tournament->entrants[pair.opener].rounds[round];
        if (pair.second == NO_ENTRANT) {
            opener->result = is_swiss ? RESULT_BYE : RESULT_REST;
            continue;
        }
        *opener = (struct slot){RESULT_PLAYING, .opponent = (int16_t)pair.second, .opens = true};
        tournament->entrants[pair.second].rounds[round] =
            (struct slot){RESULT_PLAYING, .opponent = (int16_t)pair.opener};
        tournament->games_running++;
    }
}

static void finish_slot(struct entrant *entrant, const struct score *score, enum result result)
{
    struct slot *slot = &entrant->rounds[score->round];
    slot->result = slot->on_board = result;
    slot->game_id = score->game_id;
    /* A forfeit without a game is of someone who had withdrawn, and may be back by now. */
    entrant->is_withdrawn |= result == RESULT_FORFEIT_LOSS && score->game_id != 0;
}

static void apply_scored(struct tournament *tournament, const struct tournament_change *change)
{
    const struct score *score = &change->score;
    int opponent = tournament_slot(tournament, change->entrant, score->round)->opponent;
    finish_slot(&tournament->entrants[change->entrant], score, score->own);
    finish_slot(&tournament->entrants[opponent], score, score->other);
    tournament->games_running--;
}

static void apply_corrected(struct tournament *tournament, const struct tournament_change *change)
{
    const struct score *score = &change->score;
    struct slot *slot = &tournament->entrants[change->entrant].rounds[score->round];
    slot->result = score->own;
    tournament->entrants[slot->opponent].rounds[score->round].result = score->other;
    tournament->corrections++;
}

static void apply_cut_short(struct tournament *tournament, const struct tournament_change *change)
{
    (void)change;
    tournament->is_cut_short = true;
}

static applier *const APPLIERS[TOURNAMENT_CHANGE_COUNT] = {
    [TOURNAMENT_ENTERED] = apply_entered,     [TOURNAMENT_WITHDREW] = apply_withdrew,
    [TOURNAMENT_REMOVED] = apply_removed,     [TOURNAMENT_RETURNED] = apply_returned,
    [TOURNAMENT_PAIRED] = apply_paired,       [TOURNAMENT_SCORED] = apply_scored,
    [TOURNAMENT_CORRECTED] = apply_corrected, [TOURNAMENT_CUT_SHORT] = apply_cut_short,
};

void tournament_apply(struct tournament *tournament, const struct tournament_change *change)
{
    if (change->kind == TOURNAMENT_UNCHANGED)
        return;
    if (tournament_state(tournament) != LOBBY_OVER)
        tournament->changed_unix_seconds = change->unix_seconds;
    APPLIERS[change->kind](tournament, change);
}
