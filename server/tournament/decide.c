#include "server/tournament/decide.h"

#include <inttypes.h>
#include <stdio.h>

#include "server/tournament/berger.h"
#include "server/tournament/swiss.h"

/* These keep the journal short. They are apart, so that no player can use up another's returns or
 * the organiser's corrections. */
enum { MAX_ENTRIES = 16 * MAX_ENTRANTS, MAX_RETURNS = MAX_ROUNDS, MAX_CORRECTIONS = 1000 };

bool tournament_decide(const struct tournament *tournament,
                       const struct tournament_request *request, int64_t unix_seconds,
                       struct tournament_change *change, struct problem *problem)
{
    *change = (struct tournament_change){.unix_seconds = unix_seconds};
    return request->kind(tournament, request, change, problem);
}

static bool grant(struct tournament_change *change, enum tournament_change_kind kind, int entrant)
{
    change->kind = kind;
    change->entrant = entrant;
    return true;
}

bool tournament_do_nothing(const struct tournament *tournament,
                           const struct tournament_request *request,
                           struct tournament_change *change, struct problem *problem)
{
    (void)tournament;
    (void)request;
    (void)problem;
    return grant(change, TOURNAMENT_UNCHANGED, NO_ENTRANT);
}

bool tournament_check_organiser(const struct tournament *tournament, int64_t player,
                                struct problem *problem)
{
    return player == NO_PLAYER || player == tournament->organiser ||
           refuse(problem, ERROR_DENIED, "only the organiser, %s, may do that",
                  tournament->organiser_name);
}

static bool check_not_over(const struct tournament *tournament, struct problem *problem)
{
    return tournament_state(tournament) != LOBBY_OVER ||
           refuse(problem, ERROR_NOT_PLAYING, "tournament %" PRId64 " is over", tournament->id);
}

static bool check_count(int count, int most, const char *what, struct problem *problem)
{
    return count < most ||
           refuse(problem, ERROR_LIMIT, "a tournament takes at most %d %s", most, what);
}

static bool check_place(const struct tournament *tournament, struct problem *problem)
{
    bool is_swiss = tournament->system == SYSTEM_SWISS;
    int places = is_swiss ? MAX_ENTRANTS : MAX_ROUNDS + 1;
    if (!is_swiss && tournament->round > 0)
        return refuse(problem, ERROR_DENIED, "a round robin cannot be entered once it has started");
    if (tournament->round > tournament->rounds / 2)
        return refuse(problem, ERROR_DENIED, "it is too late to enter: round %d of %d has started",
                      tournament->round, tournament->rounds);
    if (!check_count(tournament->entries, MAX_ENTRIES, "entries", problem))
        return false;
    return tournament->entrant_count < places ||
           refuse(problem, ERROR_FULL, "a %s has at most %d players",
                  is_swiss ? "tournament" : "round robin", places);
}

static bool check_not_barred(const struct tournament *tournament, int64_t player,
                             struct problem *problem)
{
    for (int i = 0; i < tournament->barred_count; i++)
        if (tournament->barred[i] == player)
            return refuse(problem, ERROR_DENIED, "the organiser has removed you");
    return true;
}

bool tournament_enter(const struct tournament *tournament, const struct tournament_request *request,
                      struct tournament_change *change, struct problem *problem)
{
    if (!check_not_over(tournament, problem))
        return false;
    if (tournament_is_entered_by(tournament, request->player))
        return true;
    if (!check_not_barred(tournament, request->player, problem))
        return false;
    int entrant = tournament_find_player(tournament, request->player);
    if (entrant != NO_ENTRANT)
        return check_count(tournament->entrants[entrant].returns, MAX_RETURNS,
                           "returns from one player", problem) &&
               grant(change, TOURNAMENT_RETURNED, entrant);
    if (tournament->settings.rated && !request->is_account)
        return refuse(problem, ERROR_DENIED,
                      "a rated tournament needs an account; REGISTER makes one");
    if (tournament_find_name(tournament, request->who.name))
        return refuse(problem, ERROR_NAME_TAKEN, "someone else has entered as %s",
                      request->who.name);
    change->who = request->who;
    return check_place(tournament, problem) && grant(change, TOURNAMENT_ENTERED, NO_ENTRANT);
}

bool tournament_withdraw(const struct tournament *tournament,
                         const struct tournament_request *request, struct tournament_change *change,
                         struct problem *problem)
{
    int entrant = tournament_find_player(tournament, request->player);
    if (entrant == NO_ENTRANT)
        return refuse(problem, ERROR_NOT_SEATED, "you have not entered tournament %" PRId64,
                      tournament->id);
    return tournament->entrants[entrant].is_withdrawn ||
           (check_not_over(tournament, problem) && grant(change, TOURNAMENT_WITHDREW, entrant));
}

static int count_ais(const struct tournament *tournament)
{
    int count = 0;
    for (int i = 1; i <= tournament->entrant_count; i++)
        count += tournament->entrants[i].who.kind == SEAT_AI;
    return count;
}

bool tournament_add_ai(const struct tournament *tournament,
                       const struct tournament_request *request, struct tournament_change *change,
                       struct problem *problem)
{
    if (!tournament_check_organiser(tournament, request->player, problem) ||
        !check_not_over(tournament, problem) || !check_place(tournament, problem))
        return false;
    if (tournament->settings.rated)
        return refuse(problem, ERROR_DENIED, "an AI cannot play in a rated tournament");
    if (count_ais(tournament) == MAX_AI_ENTRANTS)
        return refuse(problem, ERROR_LIMIT, "at most %d AIs may enter", MAX_AI_ENTRANTS);
    change->who = request->who;
    /* The second ai-4 is ai-4b. */
    for (char letter = 'b'; tournament_find_name(tournament, change->who.name); letter++)
        snprintf(change->who.name, NAME_BYTES, "%.*s%c", MAX_NAME_CHARACTERS - 1, request->who.name,
                 letter);
    return grant(change, TOURNAMENT_ENTERED, NO_ENTRANT);
}

static bool find_entrant(const struct tournament *tournament, const char *name, int *entrant,
                         struct problem *problem)
{
    *entrant = tournament_find_name(tournament, name);
    return *entrant != NO_ENTRANT ||
           refuse(problem, ERROR_NOT_FOUND, "%s has not entered tournament %" PRId64, name,
                  tournament->id);
}

bool tournament_remove(const struct tournament *tournament,
                       const struct tournament_request *request, struct tournament_change *change,
                       struct problem *problem)
{
    int entrant;
    if (!tournament_check_organiser(tournament, request->player, problem) ||
        !check_not_over(tournament, problem) ||
        !find_entrant(tournament, request->who.name, &entrant, problem))
        return false;
    const struct entrant *removed = &tournament->entrants[entrant];
    bool is_out =
        removed->is_withdrawn && !check_not_barred(tournament, removed->who.player, problem);
    return is_out || grant(change, TOURNAMENT_REMOVED, entrant);
}

static bool pair_next_round(const struct tournament *tournament, struct pairing *pairing)
{
    if (tournament_count_active(tournament) < 2)
        return false;
    if (tournament->system == SYSTEM_SWISS)
        return swiss_pair(tournament, pairing);
    berger_pair(tournament->entrant_count, tournament->round + 1, pairing);
    return true;
}

bool tournament_start_round(const struct tournament *tournament,
                            const struct tournament_request *request,
                            struct tournament_change *change, struct problem *problem)
{
    if (!tournament_check_organiser(tournament, request->player, problem) ||
        !check_not_over(tournament, problem))
        return false;
    if (request->round != 0 && request->round != tournament->round + 1)
        return refuse(problem, ERROR_STALE, "the next round is %d", tournament->round + 1);
    if (tournament->games_running > 0)
        return refuse(problem, ERROR_ILLEGAL, "round %d is still being played", tournament->round);
    if (tournament->round == 0 && tournament->entrant_count < 2)
        return refuse(problem, ERROR_ILLEGAL, "a tournament needs at least two players");
    bool is_paired = pair_next_round(tournament, &change->pairing);
    return grant(change, is_paired ? TOURNAMENT_PAIRED : TOURNAMENT_CUT_SHORT, NO_ENTRANT);
}

static enum result opposite(enum result result)
{
    return result == RESULT_WIN ? RESULT_LOSS : result == RESULT_LOSS ? RESULT_WIN : result;
}

bool tournament_correct(const struct tournament *tournament,
                        const struct tournament_request *request, struct tournament_change *change,
                        struct problem *problem)
{
    int entrant;
    int round = request->round ? request->round : tournament->round;
    if (!tournament_check_organiser(tournament, request->player, problem) ||
        !check_count(tournament->corrections, MAX_CORRECTIONS, "corrections", problem) ||
        !find_entrant(tournament, request->who.name, &entrant, problem))
        return false;
    if (!result_was_played(request->result))
        return refuse(problem, ERROR_BAD_OPTION, "result is win, draw or loss");
    const struct slot *slot = tournament_slot(tournament, entrant, round);
    if (slot->opponent == NO_ENTRANT)
        return refuse(problem, ERROR_NOT_FOUND, "%s has no game in round %d", request->who.name,
                      round);
    if (slot->result == RESULT_PLAYING)
        return refuse(problem, ERROR_ILLEGAL, "%s's game is still being played", request->who.name);
    change->score = (struct score){round, request->result, .other = opposite(request->result)};
    return slot->result == request->result || grant(change, TOURNAMENT_CORRECTED, entrant);
}

bool tournament_cut_short(const struct tournament *tournament,
                          const struct tournament_request *request,
                          struct tournament_change *change, struct problem *problem)
{
    return tournament_check_organiser(tournament, request->player, problem) &&
           check_not_over(tournament, problem) &&
           (tournament->is_cut_short || grant(change, TOURNAMENT_CUT_SHORT, NO_ENTRANT));
}

static enum result forfeit_result(bool is_absent)
{
    return is_absent ? RESULT_FORFEIT_LOSS : RESULT_FORFEIT_WIN;
}

bool tournament_walk_over(const struct tournament *tournament,
                          const struct tournament_request *request,
                          struct tournament_change *change, struct problem *problem)
{
    (void)problem;
    const struct entrant *own = &tournament->entrants[request->entrant];
    const struct slot *slot = &own->rounds[tournament->round];
    if (slot->result != RESULT_PLAYING)
        return true;
    const struct entrant *other = &tournament->entrants[slot->opponent];
    change->score = (struct score){tournament->round, forfeit_result(own->is_withdrawn),
                                   .other = forfeit_result(other->is_withdrawn)};
    return !(own->is_withdrawn || other->is_withdrawn) ||
           grant(change, TOURNAMENT_SCORED, request->entrant);
}

struct score tournament_score_game(const struct lobby *ended, int round)
{
    const struct outcome *outcome = &ended->game.outcome;
    int loser = outcome->winner == 1 ? 2 : 1;
    bool is_no_show = (outcome->reason == END_ABANDONED || outcome->reason == END_TIME) &&
                      !seat_in(ended->acted, loser);
    if (is_no_show || outcome->reason == END_ABORTED)
        return (struct score){round, forfeit_result(outcome->winner != 1),
                              forfeit_result(outcome->winner != 2), ended->game_id};
    enum result own = outcome->winner == NO_SEAT ? RESULT_DRAW
                      : outcome->winner == 1     ? RESULT_WIN
                                                 : RESULT_LOSS;
    return (struct score){round, own, opposite(own), ended->game_id};
}
