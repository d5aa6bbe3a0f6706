/* Questions about the board on show, for someone who cannot see it. */
#include <string.h>

#include "client/app/commands/move.h"
#include "client/app/commands/table.h"
#include "client/present/describe.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/sys/now.h"

enum { AROUND_STEPS = 4 };

/* One question's answer, as it is put together. */
struct look {
    const struct lobby *lobby;
    struct scene scene;
    struct buffer text;
};

static void release_look(void *state)
{
    struct look *look = state;
    buffer_free(&look->text);
}

static struct look *start_look(struct command *command)
{
    struct look *look = command_keep(command, sizeof *look, release_look);
    look->lobby = view_shown(&command->app->view);
    view_scene(&command->app->view, &look->scene);
    return look;
}

static bool answer(struct command *command, const struct look *look)
{
    frontend_note(&command->app->frontend, NOTE_ANSWER, "%s", buffer_text(&look->text));
    return true;
}

static int count_stones(const struct board *board, struct run run)
{
    int stones = 0;
    for (int i = 0; i < run.length; i++)
        stones += board_get(board, point_step(run.start, run.direction, i)) > NO_STONE;
    return stones;
}

/* " Black F8 G8, White H8.", in the order in which they stand. */
static void write_line(struct look *look, struct run run)
{
    int last_color = NO_STONE;
    for (int i = 0; i < run.length; i++) {
        struct point at = point_step(run.start, run.direction, i);
        int color = board_get(&look->scene.board, at);
        if (color <= NO_STONE)
            continue;
        if (color != last_color)
            buffer_printf(&look->text, "%s %s", last_color != NO_STONE ? "," : "",
                          describe_color(color));
        buffer_printf(&look->text, " %s", describe_point(at).text);
        last_color = color;
    }
    buffer_add(&look->text, last_color != NO_STONE ? "." : " empty.");
}

static bool read_row(struct command *command, struct problem *problem)
{
    struct look *look = start_look(command);
    const struct rules *rules = &look->scene.board.rules;
    int row;
    if (!number_parse_int(command->arguments, 1, rules->height, &row))
        return refuse(problem, ERROR_SYNTAX, "the rows are 1 to %d", rules->height);
    buffer_printf(&look->text, "Row %d:", row);
    write_line(look, (struct run){point_at(0, row - 1), point_at(1, 0), rules->width});
    return answer(command, look);
}

static bool read_column(struct command *command, struct problem *problem)
{
    struct look *look = start_look(command);
    const struct rules *rules = &look->scene.board.rules;
    struct point foot;
    buffer_printf(&look->text, "%s1", command->arguments);
    if (!point_parse(look->text.bytes, &foot) || foot.y != 0 || !rules_contain(rules, foot))
        return refuse(problem, ERROR_SYNTAX, "the columns are a to %s",
                      point_column_name(rules->width - 1).text);
    struct point_name name = describe_point(foot);
    buffer_clear(&look->text);
    buffer_printf(&look->text, "Column %.*s:", (int)strlen(name.text) - 1, name.text);
    write_line(look, (struct run){foot, point_at(0, 1), rules->height});
    return answer(command, look);
}

static struct point last_point(const struct look *look)
{
    int ply = look->scene.ply;
    return ply > lobby_setup_count(look->lobby) ? look->lobby->moves[ply - 1].at : point_pass();
}

/* Only stones in line with a point bear on it, so its four lines are read. */
static bool read_around(struct command *command, struct problem *problem)
{
    static const struct {
        const char *name;
        struct point direction;
    } LINES[] = {{"Row", {1, 0}},
                 {"Column", {0, 1}},
                 {"Rising diagonal", {1, 1}},
                 {"Falling diagonal", {1, -1}}};
    struct look *look = start_look(command);
    const struct board *board = &look->scene.board;
    struct point at = last_point(look);
    if ((*command->arguments && !move_parse_point(command->arguments, &board->rules, &at)) ||
        !rules_contain(&board->rules, at))
        return refuse(problem, ERROR_SYNTAX, "name a point on the board, as in /around %s",
                      point_name(rules_center(&board->rules)).text);
    int color = board_get(board, at);
    buffer_printf(&look->text, "%s is %s.", describe_point(at).text,
                  color != NO_STONE                           ? describe_color(color)
                  : scene_mark(&look->scene, at) == MARK_FOUL ? "empty, and forbidden"
                                                              : "empty");
    int steps = board->rules.k - 1 > AROUND_STEPS ? board->rules.k - 1 : AROUND_STEPS;
    size_t start = look->text.length;
    for (int i = 0; i < COUNT_OF(LINES); i++) {
        struct point direction = LINES[i].direction;
        struct run run = {point_step(at, direction, -steps), direction, 2 * steps + 1};
        if (count_stones(board, run) == (color != NO_STONE))
            continue;
        buffer_printf(&look->text, " %s:", LINES[i].name);
        write_line(look, run);
    }
    if (look->text.length == start)
        buffer_add(&look->text, " No stone nearby is in line with it.");
    return answer(command, look);
}

static bool read_last_move(struct command *command, struct problem *problem)
{
    struct look *look = start_look(command);
    if (look->scene.ply <= lobby_setup_count(look->lobby))
        return refuse(problem, ERROR_ILLEGAL, "no move has been made");
    buffer_printf(&look->text, "%d. ", look->scene.ply);
    describe_move(&look->text, look->lobby, look->scene.ply);
    return answer(command, look);
}

static bool read_clocks(struct command *command, struct problem *problem)
{
    struct look *look = start_look(command);
    if (!look->lobby->has_clocks)
        return refuse(problem, ERROR_ILLEGAL, "no clock is running in this game");
    describe_clocks(&look->text, look->lobby, now_ms());
    return answer(command, look);
}

enum { WITHOUT_SIGHT = FOR_PLAIN_MODE | OPEN_TO_GUESTS };

const struct command_row LOOK_COMMANDS[] = {
    {"row", "N", NEEDS_BOARD, read_row, .help = "say what is in a row", WITHOUT_SIGHT},
    {"column", "LETTER", NEEDS_BOARD, read_column, .help = "say what is in a column",
     WITHOUT_SIGHT},
    {"around", "[POINT]", NEEDS_BOARD, read_around,
     .help = "say what is in line with a point, or the last move", WITHOUT_SIGHT},
    {"last", "", NEEDS_BOARD, read_last_move, .help = "repeat the last move", WITHOUT_SIGHT},
    {"clock", "", NEEDS_LOBBY, read_clocks, .help = "say how much time is left", WITHOUT_SIGHT},
    {0},
};
