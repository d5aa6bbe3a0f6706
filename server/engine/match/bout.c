#include "server/engine/match/bout.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/game/referee.h"
#include "common/protocol/line.h"

const char *const SIDE_NAMES[SIDE_COUNT] = {"a", "b"};

/* By A's half points. */
static const char *const WINNER_NAMES[] = {"b", "none", "a"};

static const struct {
    const char *moves;
    const char *total_ms;
    const char *longest_ms;
} TIME_KEYS[SIDE_COUNT] = {{"a_moves", "a_ms", "a_longest"}, {"b_moves", "b_ms", "b_longest"}};

static int side_of(const struct bout *bout, int seat)
{
    return (bout->number + seat - 1) % SIDE_COUNT;
}

/* Levels below 10 get no time limit, so that a match between them repeats. */
static struct point think(struct contender *contender, const struct game *game, int number,
                          const atomic_bool *stop)
{
    struct skill skill = contender->skill;
    skill.seed += (uint64_t)number;
    struct budget budget =
        budget_start(0, skill.level == LEVEL_FULL ? contender->move_ms : 0, stop);
    return engine_act(&contender->search, game, skill, &budget).at;
}

static bool take_turn(struct bout *bout, struct contender *contender, struct game *game,
                      struct driver_time time, struct time_used *used)
{
    int64_t ms = -budget_now_ms();
    struct point move;
    if (contender->driver.command) {
        if (!driver_move(&contender->driver, game, time, &move, &bout->fault))
            return false;
        ms = contender->driver.thought_ms;
    } else {
        move = think(contender, game, bout->number, time.stop);
        ms += budget_now_ms();
    }
    used->moves++;
    used->total_ms += ms;
    if (ms > used->longest_ms)
        used->longest_ms = ms;
    return referee_play(game, action_move(move), &bout->fault);
}

bool bout_play(struct bout *bout, struct contender *contenders, struct game *game, int64_t grace_ms,
               const atomic_bool *stop)
{
    *bout = (struct bout){bout->number, .half_points = 1, .forfeiter = NO_SIDE};
    for (int side = 0; side < SIDE_COUNT; side++)
        driver_new_game(&contenders[side].driver);
    while (!game_is_over(game) && bout->forfeiter == NO_SIDE && !atomic_load(stop)) {
        int side = side_of(bout, game_turn(game).seat);
        struct driver_time time = {contenders[side].move_ms, grace_ms, stop};
        if (!take_turn(bout, &contenders[side], game, time, &bout->times[side]))
            bout->forfeiter = side;
    }
    if (game->outcome.winner != NO_SEAT)
        bout->half_points = side_of(bout, game->outcome.winner) == 0 ? 2 : 0;
    return !atomic_load(stop);
}

void bout_write(struct buffer *out, const struct bout *bout, const struct game *game)
{
    buffer_printf(out, "GAME number=%d black=%s", bout->number + 1, SIDE_NAMES[side_of(bout, 1)]);
    if (bout->forfeiter == NO_SIDE)
        buffer_printf(out, " winner=%s reason=%s", WINNER_NAMES[bout->half_points],
                      END_REASON_NAMES[game->outcome.reason]);
    else
        buffer_printf(out, " forfeit=%s", SIDE_NAMES[bout->forfeiter]);
    for (int side = 0; side < SIDE_COUNT; side++)
        buffer_printf(out, " %s=%" PRId64 " %s=%" PRId64 " %s=%" PRId64, TIME_KEYS[side].moves,
                      bout->times[side].moves, TIME_KEYS[side].total_ms, bout->times[side].total_ms,
                      TIME_KEYS[side].longest_ms, bout->times[side].longest_ms);
    for (int i = 0; i < game->action_count; i++)
        buffer_printf(out, "%s%s", i == 0 ? " moves=" : ",", point_name(game->actions[i].at).text);
    if (bout->forfeiter != NO_SIDE)
        buffer_printf(out, " :%s", bout->fault.text);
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

bool bout_read(struct buffer *text, struct bout *bout, struct problem *problem)
{
    *bout = (struct bout){.forfeiter = NO_SIDE};
    struct line line;
    if (!line_parse(&line, text->bytes, text->length, problem))
        return false;
    if (!line_is(&line, "GAME") || !(line_value(&line, "winner") || line_value(&line, "forfeit")))
        return refuse(problem, ERROR_SYNTAX, "expected a GAME with its winner");
    problem_describe(&bout->fault, ERROR_ILLEGAL, "%s", line.text ? line.text : "");
    bool is_good =
        line_read_int(&line, "number", 1, INT32_MAX, &bout->number, problem) &&
        line_read_keyword(&line, "winner", WINNER_NAMES, COUNT_OF(WINNER_NAMES), &bout->half_points,
                          problem) &&
        line_read_keyword(&line, "forfeit", SIDE_NAMES, SIDE_COUNT, &bout->forfeiter, problem) &&
        read_times(&line, 0, &bout->times[0], problem) &&
        read_times(&line, 1, &bout->times[1], problem);
    bout->number--;
    return is_good;
}
