#include "server/tournament/journal.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/words.h"
#include "common/text/text.h"
#include "server/lobby/journal.h"
#include "server/tournament/apply.h"
#include "server/tournament/berger.h"

static const char *const VERBS[TOURNAMENT_CHANGE_COUNT] = {
    [TOURNAMENT_ENTERED] = "ENTERED",     [TOURNAMENT_WITHDREW] = "WITHDREW",
    [TOURNAMENT_REMOVED] = "REMOVED",     [TOURNAMENT_RETURNED] = "RETURNED",
    [TOURNAMENT_PAIRED] = "PAIRED",       [TOURNAMENT_SCORED] = "SCORED",
    [TOURNAMENT_CORRECTED] = "CORRECTED", [TOURNAMENT_CUT_SHORT] = "CUT",
};

static bool has_score(enum tournament_change_kind kind)
{
    return kind == TOURNAMENT_SCORED || kind == TOURNAMENT_CORRECTED;
}

void tournament_write_header(struct buffer *out, const struct tournament *tournament)
{
    buffer_printf(out,
                  "OPENED at=%" PRId64 " organiser=%" PRId64
                  " name=%s code=%s system=%s rounds=%d pause=%d",
                  tournament->changed_unix_seconds, tournament->organiser,
                  tournament->organiser_name, tournament->code, SYSTEM_NAMES[tournament->system],
                  tournament->rounds, tournament->pause_seconds);
    settings_write_stored(out, &tournament->settings);
}

void tournament_write_change(struct buffer *out, const struct tournament_change *change)
{
    buffer_printf(out, "%s at=%" PRId64, VERBS[change->kind], change->unix_seconds);
    if (change->entrant != NO_ENTRANT)
        buffer_printf(out, " entrant=%d", change->entrant);
    if (change->kind == TOURNAMENT_ENTERED) {
        journal_write_occupant(out, &change->who);
        buffer_printf(out, " rating=%d", change->who.rating);
    }
    if (has_score(change->kind))
        buffer_printf(out, " round=%d own=%s other=%s game=%" PRId64, change->score.round,
                      RESULT_NAMES[change->score.own], RESULT_NAMES[change->score.other],
                      change->score.game_id);
    for (int i = 0; change->kind == TOURNAMENT_PAIRED && i < change->pairing.count; i++)
        buffer_printf(out, "%s%d-%d", i == 0 ? " pairs=" : ",", change->pairing.pairs[i].opener,
                      change->pairing.pairs[i].second);
}

static bool check(bool is_sound, const char *what, struct problem *problem)
{
    return is_sound || refuse(problem, ERROR_STORAGE, "its %s makes no sense", what);
}

static bool read_header(const struct line *line, struct tournament *tournament,
                        struct problem *problem)
{
    int system = -1;
    text_copy(tournament->organiser_name, NAME_BYTES, line_value(line, "name"));
    text_copy(tournament->code, sizeof tournament->code, line_value(line, "code"));
    bool sound =
        line_read_number(line, "at", 0, INT64_MAX, &tournament->changed_unix_seconds, problem) &&
        line_read_number(line, "organiser", 1, INT64_MAX, &tournament->organiser, problem) &&
        line_read_keyword(line, "system", SYSTEM_NAMES, SYSTEM_COUNT, &system, problem) &&
        line_read_int(line, "rounds", 0, MAX_ROUNDS, &tournament->rounds, problem) &&
        line_read_int(line, "pause", PAUSE_MANUAL, INT_MAX, &tournament->pause_seconds, problem) &&
        settings_read(line, &tournament->settings, problem);
    tournament->system = (enum system)system;
    settings_free(&tournament->settings);
    return sound && check(tournament->organiser != NO_PLAYER && system >= 0 &&
                              tournament->settings.rules.players == 2,
                          "header", problem);
}

/* -1 unless it is NO_ENTRANT, or an entrant who has not been taken before. */
static int take_entrant(const char **cursor, const struct tournament *tournament, bool *is_taken)
{
    char *end;
    long number = strtol(*cursor, &end, 10);
    if (end == *cursor || number < 0 || number > tournament->entrant_count || is_taken[number])
        return -1;
    is_taken[number] = number != NO_ENTRANT;
    *cursor = end + (*end != '\0');
    return (int)number;
}

static bool read_pairing(const char *list, const struct tournament *tournament,
                         struct pairing *pairing)
{
    bool is_taken[MAX_ENTRANTS + 1] = {0};
    while (list && *list) {
        int opener = take_entrant(&list, tournament, is_taken);
        int second = take_entrant(&list, tournament, is_taken);
        if (opener <= 0 || second < 0 || pairing->count == MAX_BOARDS)
            return false;
        pairing->pairs[pairing->count++] = (struct pair){opener, second};
    }
    return pairing->count > 0 && tournament->games_running == 0 &&
           tournament_state(tournament) != LOBBY_OVER &&
           (tournament->system == SYSTEM_SWISS
                ? tournament->round < tournament->rounds
                : berger_count_rounds(tournament->entrant_count) <= MAX_ROUNDS);
}

static bool read_score(const struct line *line, const struct tournament *tournament,
                       struct tournament_change *change, struct problem *problem)
{
    struct score *score = &change->score;
    int own = words_find(RESULT_NAMES, RESULT_COUNT, line_value(line, "own"));
    int other = words_find(RESULT_NAMES, RESULT_COUNT, line_value(line, "other"));
    if (!line_read_int(line, "round", 1, tournament->round, &score->round, problem) ||
        !line_read_number(line, "game", 0, INT64_MAX, &score->game_id, problem))
        return false;
    score->own = (enum result)own;
    score->other = (enum result)other;
    const struct slot *slot = tournament_slot(tournament, change->entrant, score->round);
    return check(own > RESULT_PLAYING && other > RESULT_PLAYING && slot->opponent != NO_ENTRANT &&
                     (slot->result == RESULT_PLAYING) == (change->kind == TOURNAMENT_SCORED),
                 "result", problem);
}

static bool read_details(const struct line *line, const struct tournament *tournament,
                         struct tournament_change *change, struct problem *problem)
{
    bool is_open = tournament->system == SYSTEM_SWISS || tournament->round == 0;
    switch (change->kind) {
    case TOURNAMENT_ENTERED:
        return check(is_open && tournament->entrant_count < MAX_ENTRANTS, "entry", problem) &&
               journal_read_occupant(line, &change->who, problem) &&
               line_read_int(line, "rating", 0, INT_MAX, &change->who.rating, problem);
    case TOURNAMENT_PAIRED:
        return check(read_pairing(line_value(line, "pairs"), tournament, &change->pairing),
                     "pairing", problem);
    case TOURNAMENT_CUT_SHORT:
        return true;
    default:
        return line_read_int(line, "entrant", 1, tournament->entrant_count, &change->entrant,
                             problem) &&
               check(change->entrant != NO_ENTRANT, "entrant", problem) &&
               (!has_score(change->kind) || read_score(line, tournament, change, problem));
    }
}

bool tournament_replay(char *text, struct tournament *tournament, struct problem *problem)
{
    struct line line;
    if (!line_parse(&line, text, strlen(text), problem))
        return false;
    if (tournament->organiser == NO_PLAYER)
        return read_header(&line, tournament, problem);
    int kind = words_find(VERBS, TOURNAMENT_CHANGE_COUNT, line.verb);
    struct tournament_change change = {.kind = (enum tournament_change_kind)kind, .pairing = {0}};
    if (!check(kind >= 0, "verb", problem) ||
        !line_read_number(&line, "at", 0, INT64_MAX, &change.unix_seconds, problem) ||
        !read_details(&line, tournament, &change, problem))
        return false;
    tournament_apply(tournament, &change);
    return true;
}
