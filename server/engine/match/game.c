#include "server/engine/match/game.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/game/referee.h"
#include "common/protocol/line.h"
#include "common/sys/now.h"

const char *const SIDE_NAMES[SIDE_COUNT] = {"a", "b"};

/* By A's half points. */
static const char *const WINNER_NAMES[] = {"b", "none", "a"};

static const struct {
    const char *moves;
    const char *total_ms;
    const char *longest_ms;
} TIME_KEYS[SIDE_COUNT] = {{"a_moves", "a_ms", "a_longest"}, {"b_moves", "b_ms", "b_longest"}};

static int side_of(const struct match_game *result, int seat)
{
    return (result->number + seat - 1) % SIDE_COUNT;
}

/* Levels below 10 get no time limit, so that a match between them repeats. */
static struct point think(struct match_player *player, const struct game *game, int number,
                          const atomic_bool *stop)
{
    struct skill skill = player->skill;
    skill.seed += (uint64_t)number;
    bool is_full = skill.level == LEVEL_FULL;
    uint64_t nodes = is_full ? player->move_nodes : 0;
    struct limits limits = limits_start(nodes, is_full && !nodes ? player->move_ms : 0, stop);
    return engine_act(&player->search, game, skill, &limits).at;
}

static bool take_turn(struct match_game *result, struct match_player *player, struct game *game,
                      struct driver_time time, struct time_used *used)
{
    int64_t ms = -now_ms();
    struct point move;
    if (player->driver.command) {
        if (!driver_move(&player->driver, game, time, &move, &result->fault))
            return false;
        ms = player->driver.thought_ms;
    } else {
        move = think(player, game, result->number, time.stop);
        ms += now_ms();
    }
    used->moves++;
    used->total_ms += ms;
    if (ms > used->longest_ms)
        used->longest_ms = ms;
    return referee_play(game, action_move(move), &result->fault);
}

bool match_game_play(struct match_game *result, struct match_player *players, struct game *game,
                     int64_t grace_ms, const atomic_bool *stop)
{
    *result = (struct match_game){result->number, .half_points = 1, .forfeiter = NO_SIDE};
    for (int side = 0; side < SIDE_COUNT; side++)
        driver_new_game(&players[side].driver);
    while (!game_is_over(game) && result->forfeiter == NO_SIDE && !atomic_load(stop)) {
        int side = side_of(result, game_turn(game).seat);
        struct driver_time time = {players[side].move_ms, grace_ms, .stop = stop};
        if (!take_turn(result, &players[side], game, time, &result->times[side]))
            result->forfeiter = side;
    }
    if (game->outcome.winner != NO_SEAT)
        result->half_points = side_of(result, game->outcome.winner) == 0 ? 2 : 0;
    return !atomic_load(stop);
}

void match_game_write(struct buffer *out, const struct match_game *result, const struct game *game)
{
    buffer_printf(out, "GAME number=%d black=%s", result->number + 1,
                  SIDE_NAMES[side_of(result, 1)]);
    if (result->forfeiter == NO_SIDE)
        buffer_printf(out, " winner=%s reason=%s", WINNER_NAMES[result->half_points],
                      END_REASON_NAMES[game->outcome.reason]);
    else
        buffer_printf(out, " forfeit=%s", SIDE_NAMES[result->forfeiter]);
    for (int side = 0; side < SIDE_COUNT; side++)
        buffer_printf(out, " %s=%" PRId64 " %s=%" PRId64 " %s=%" PRId64, TIME_KEYS[side].moves,
                      result->times[side].moves, TIME_KEYS[side].total_ms,
                      result->times[side].total_ms, TIME_KEYS[side].longest_ms,
                      result->times[side].longest_ms);
    for (int i = 0; i < game->action_count; i++)
        buffer_printf(out, "%s%s", i == 0 ? " moves=" : ",", point_name(game->actions[i].at).text);
    if (result->forfeiter != NO_SIDE)
        buffer_printf(out, " :%s", result->fault.text);
}

static bool read_times(const struct line *line, int side, struct time_used *used,
                       struct problem *problem)
{
    return line_read_number(line, TIME_KEYS[side].moves, 0, INT32_MAX, &used->moves, problem) &&
           line_read_number(line, TIME_KEYS[side].total_ms, 0, INT32_MAX, &used->total_ms,
                            problem) &&
           line_read_number(line, TIME_KEYS[side].longest_ms, 0, INT32_MAX, &used->longest_ms,
                            problem);
}

bool match_game_read(struct buffer *text, struct match_game *result, struct problem *problem)
{
    *result = (struct match_game){.forfeiter = NO_SIDE};
    struct line line;
    if (!line_parse(&line, text->bytes, text->length, problem))
        return false;
    if (!line_is(&line, "GAME") || !(line_value(&line, "winner") || line_value(&line, "forfeit")))
        return refuse(problem, ERROR_SYNTAX, "expected a GAME with its winner");
    problem_describe(&result->fault, ERROR_ILLEGAL, "%s", line.text ? line.text : "");
    bool is_good =
        line_read_int(&line, "number", 1, INT32_MAX, &result->number, problem) &&
        line_read_keyword(&line, "winner", WINNER_NAMES, COUNT_OF(WINNER_NAMES),
                          &result->half_points, problem) &&
        line_read_keyword(&line, "forfeit", SIDE_NAMES, SIDE_COUNT, &result->forfeiter, problem) &&
        read_times(&line, 0, &result->times[0], problem) &&
        read_times(&line, 1, &result->times[1], problem);
    result->number--;
    return is_good;
}
