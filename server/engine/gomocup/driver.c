#include "server/engine/gomocup/driver.h"

#include <inttypes.h>
#include <poll.h>
#include <string.h>

#include "common/base/number.h"
#include "common/game/referee.h"
#include "common/sys/now.h"
#include "common/text/text.h"
#include "server/engine/gomocup/gomocup.h"

enum {
    START_MS = 10 * SECOND_MS,
    RESTART_MS = 2 * SECOND_MS,
    END_MS = 100,
    MAX_QUOTED_BYTES = 120,
    UNLIMITED_TIME_LEFT = INT32_MAX,
};

__attribute__((format(printf, 2, 3))) static void add_line(struct buffer *commands,
                                                           const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(commands, format, arguments);
    va_end(arguments);
    buffer_add(commands, "\r\n");
}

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

/* Sends a command that empties the program's board, and waits for its OK. */
static bool clear_board(struct driver *driver, struct buffer *command, const struct rules *rules,
                        struct limits limits, struct problem *problem)
{
    board_init(&driver->known, rules);
    driver->is_in_game = false;
    if (!send_commands(driver, command, &limits, problem))
        return false;
    const char *line;
    while ((line = read_line(driver, &limits, problem)) && !gomocup_after(line, "OK"))
        continue;
    return line != NULL;
}

bool driver_start(struct driver *driver, const struct rules *rules, const atomic_bool *stop,
                  struct problem *problem)
{
    driver_end(driver, END_MS);
    if (!child_start(&driver->child, driver->command, problem))
        return false;
    struct buffer command = {0};
    if (rules->width == rules->height)
        add_line(&command, "START %d", rules->width);
    else
        add_line(&command, "RECTSTART %d,%d", rules->width, rules->height);
    poll(NULL, 0, driver->delay_ms);
    return clear_board(driver, &command, rules, limits_start(0, START_MS, stop), problem);
}

/* A second START need not empty a program's board, and neither need BOARD. RESTART does, but is
 * optional: a program that lacks it is started again. */
static bool restart(struct driver *driver, const struct rules *rules, const atomic_bool *stop)
{
    const struct rules *last = &driver->known.rules;
    if (driver->child.pid == 0 || driver->ignores_restart || last->rule != rules->rule ||
        last->width != rules->width || last->height != rules->height)
        return false;
    struct buffer command = {0};
    add_line(&command, "RESTART");
    struct problem problem;
    poll(NULL, 0, driver->delay_ms);
    if (clear_board(driver, &command, rules, limits_start(0, RESTART_MS, stop), &problem))
        return true;
    driver->ignores_restart = problem.code == ERROR_LIMIT;
    return false;
}

/* True if the program's board lacks the opponent's last stone and nothing else. */
static bool is_one_behind(const struct driver *driver, const struct game *game)
{
    if (game->action_count == game->setup_count || game->board.stones != driver->known.stones + 1)
        return false;
    const struct past_action *last = &game->actions[game->action_count - 1];
    int color = game_turn(game).color;
    if (!past_action_is_move(last) || board_get(&driver->known, last->at) != NO_STONE ||
        (driver->is_in_game && driver->color != color))
        return false;
    struct board caught_up = driver->known;
    board_set(&caught_up, last->at, last->color);
    size_t area = (size_t)caught_up.rules.width * (size_t)caught_up.rules.height;
    return memcmp(caught_up.colors, game->board.colors, area) == 0;
}

/* Passes are left out, since the protocol has no word for them. */
static void write_position(const struct driver *driver, const struct game *game, struct buffer *out)
{
    if (game->board.stones == 0) {
        add_line(out, "BEGIN");
        return;
    }
    if (is_one_behind(driver, game)) {
        struct point last = game_last_point(game);
        add_line(out, "TURN %d,%d", last.x, last.y);
        return;
    }
    int color = game_turn(game).color;
    add_line(out, "BOARD");
    for (int i = 0; i < game->action_count; i++) {
        const struct past_action *stone = &game->actions[i];
        if (past_action_is_move(stone) && !point_is_pass(stone->at))
            add_line(out, "%d,%d,%d", stone->at.x, stone->at.y,
                     stone->color == color ? GOMOCUP_OWN : GOMOCUP_OPPONENTS);
    }
    add_line(out, "DONE");
}

static bool ask(struct driver *driver, const struct game *game, struct driver_time time,
                const struct limits *limits, struct problem *problem)
{
    struct buffer commands = {0};
    int64_t left_ms = number_clamp(time.left_ms, 0, UNLIMITED_TIME_LEFT);
    if (!driver->is_in_game) {
        add_line(&commands, "INFO rule %d", RULE_TRAITS[game->board.rules.rule].gomocup_number);
        add_line(&commands, "INFO max_memory %" PRId64, driver->memory_bytes);
    }
    /* A clock may start only after the first moves, and an increment may raise it. */
    if (!driver->is_in_game || left_ms > driver->match_ms) {
        driver->match_ms = left_ms;
        add_line(&commands, "INFO timeout_match %" PRId64, left_ms);
        if (time.increment_ms > 0)
            add_line(&commands, "INFO time_increment %" PRId64, time.increment_ms);
    }
    add_line(&commands, "INFO timeout_turn %" PRId64, time.move_ms);
    add_line(&commands, "INFO time_left %" PRId64, left_ms > 0 ? left_ms : UNLIMITED_TIME_LEFT);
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
        add_line(&command, "PLAY %d,%d", move->x, move->y);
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
    const struct rules *rules = &game->board.rules;
    bool goes_on = driver->is_in_game && is_one_behind(driver, game);
    if (!goes_on && !restart(driver, rules, time.stop) &&
        !driver_start(driver, rules, time.stop, problem))
        return false;
    poll(NULL, 0, driver->delay_ms);
    int64_t asked_ms = now_ms();
    struct limits limits = limits_start(0, time.move_ms + time.grace_ms, time.stop);
    bool answered =
        ask(driver, game, time, &limits, problem) && await_move(driver, &limits, move, problem);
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
        child_send(&driver->child, "END\r\n", &limits, &ignored);
    child_end(&driver->child, grace_ms);
    driver->is_in_game = false;
}
