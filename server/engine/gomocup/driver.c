#include "server/engine/gomocup/driver.h"

#include <inttypes.h>
#include <poll.h>
#include <string.h>

#include "common/game/referee.h"
#include "common/sys/now.h"
#include "common/text/text.h"
#include "server/engine/gomocup/gomocup.h"

enum { START_MS = 10 * 1000, MAX_QUOTED_BYTES = 120, NO_TIME_LIMIT = INT32_MAX };

static bool send_commands(struct driver *driver, struct buffer *commands,
                          const struct limits *limits, struct problem *problem)
{
    bool sent = child_send(&driver->child, buffer_text(commands), limits, problem);
    buffer_free(commands);
    return sent;
}

/* Skips nothing, but fails on a line that refuses the last command. */
static const char *read_line(struct driver *driver, const struct limits *limits,
                             struct problem *problem)
{
    const char *line = child_read(&driver->child, limits, problem);
    if (!line || !(gomocup_after(line, "ERROR") || gomocup_after(line, "UNKNOWN")))
        return line;
    struct buffer quote = {0};
    text_add_cleaned(&quote, line, strnlen(line, MAX_QUOTED_BYTES));
    problem_describe(problem, ERROR_ILLEGAL, "answered \"%s\"", buffer_text(&quote));
    buffer_free(&quote);
    return NULL;
}

static bool start_game(struct driver *driver, const struct rules *rules, const atomic_bool *stop,
                       struct problem *problem)
{
    if (driver->child.pid == 0 && !child_start(&driver->child, driver->command, problem))
        return false;
    poll(NULL, 0, driver->delay_ms);
    struct limits limits = limits_start(0, START_MS, stop);
    struct buffer commands = {0};
    if (rules->width == rules->height)
        buffer_printf(&commands, "START %d\n", rules->width);
    else
        buffer_printf(&commands, "RECTSTART %d,%d\n", rules->width, rules->height);
    if (!send_commands(driver, &commands, &limits, problem))
        return false;

    const char *line;
    while ((line = read_line(driver, &limits, problem)) && !gomocup_after(line, "OK"))
        continue;
    board_init(&driver->known, rules);
    return line != NULL;
}

/* True if the program's board lacks the opponent's last stone and nothing else. */
static bool is_one_behind(const struct driver *driver, const struct game *game)
{
    if (game->action_count == 0 || game->board.stones != driver->known.stones + 1)
        return false;
    const struct action *last = &game->actions[game->action_count - 1];
    if (!action_is_move(last) || board_get(&driver->known, last->at) != NO_STONE)
        return false;
    struct board caught_up = driver->known;
    board_set(&caught_up, last->at, last->color);
    size_t area = (size_t)caught_up.rules.width * (size_t)caught_up.rules.height;
    return memcmp(caught_up.colors, game->board.colors, area) == 0;
}

static void write_position(const struct driver *driver, const struct game *game, struct buffer *out)
{
    int color = game_turn(game).color;
    if (game->ply == 0 && driver->known.stones == 0) {
        buffer_add(out, "BEGIN\n");
        return;
    }
    if ((!driver->is_in_game || driver->color == color) && is_one_behind(driver, game)) {
        struct point last = game->actions[game->action_count - 1].at;
        buffer_printf(out, "TURN %d,%d\n", last.x, last.y);
        return;
    }
    buffer_add(out, "BOARD\n");
    for (int i = 0; i < game->action_count; i++) {
        const struct action *stone = &game->actions[i];
        if (action_is_move(stone) && !point_is_pass(stone->at))
            buffer_printf(out, "%d,%d,%d\n", stone->at.x, stone->at.y,
                          stone->color == color ? GOMOCUP_OWN : GOMOCUP_OPPONENTS);
    }
    buffer_add(out, "DONE\n");
}

static bool ask(struct driver *driver, const struct game *game, int64_t move_ms,
                const struct limits *limits, struct problem *problem)
{
    struct buffer commands = {0};
    if (!driver->is_in_game)
        buffer_printf(&commands, "INFO rule %d\nINFO timeout_match %d\n",
                      RULE_TRAITS[game->board.rules.rule].gomocup_number, NO_TIME_LIMIT);
    buffer_printf(&commands, "INFO timeout_turn %" PRId64 "\nINFO time_left %d\n", move_ms,
                  NO_TIME_LIMIT);
    write_position(driver, game, &commands);
    return send_commands(driver, &commands, limits, problem);
}

/* Other lines are passed over: programs print all sorts of things while they think. */
static bool await_move(struct driver *driver, const struct limits *limits, struct point *move,
                       struct problem *problem)
{
    const char *line;
    while ((line = read_line(driver, limits, problem))) {
        const char *suggestion = gomocup_after(line, "SUGGEST");
        int numbers[2];
        if (!strchr(line, ',') ||
            !gomocup_parse_numbers(suggestion ? suggestion : line, 2, numbers))
            continue;
        *move = point_at(numbers[0], numbers[1]);
        if (!suggestion)
            return true;
        struct buffer command = {0};
        buffer_printf(&command, "PLAY %d,%d\n", move->x, move->y);
        if (!send_commands(driver, &command, limits, problem))
            return false;
    }
    return false;
}

static bool check_move(const struct game *game, struct point move, struct problem *problem)
{
    struct action action = action_move(move);
    if (!point_is_pass(move) && !rules_contain(&game->board.rules, move))
        return refuse(problem, ERROR_OFF_BOARD, "played %d,%d, which is off the board", move.x,
                      move.y);
    return referee_check(game, &action, problem) ||
           refuse(problem, ERROR_ILLEGAL, "played %s, but %s", point_name(move).text,
                  problem->text);
}

static bool get_move(struct driver *driver, const struct game *game, struct driver_time time,
                     struct point *move, struct problem *problem)
{
    if (!driver->is_in_game && !start_game(driver, &game->board.rules, time.stop, problem))
        return false;
    poll(NULL, 0, driver->delay_ms);
    int64_t asked_ms = now_ms();
    struct limits limits = limits_start(0, time.move_ms + time.grace_ms, time.stop);
    bool answered = ask(driver, game, time.move_ms, &limits, problem) &&
                    await_move(driver, &limits, move, problem);
    driver->thought_ms = now_ms() - asked_ms;
    return answered && check_move(game, *move, problem);
}

bool driver_move(struct driver *driver, const struct game *game, struct driver_time time,
                 struct point *move, struct problem *problem)
{
    if (!get_move(driver, game, time, move, problem)) {
        driver_end(driver, 0);
        return false;
    }
    driver->is_in_game = true;
    driver->color = game_turn(game).color;
    driver->known = game->board;
    if (!point_is_pass(*move))
        board_set(&driver->known, *move, driver->color);
    return true;
}

void driver_new_game(struct driver *driver)
{
    driver->is_in_game = false;
}

void driver_end(struct driver *driver, int grace_ms)
{
    struct limits limits = limits_start(0, grace_ms, NULL);
    struct problem ignored;
    if (driver->child.pid != 0 && grace_ms > 0)
        child_send(&driver->child, "END\n", &limits, &ignored);
    child_end(&driver->child, grace_ms);
    driver->is_in_game = false;
}
