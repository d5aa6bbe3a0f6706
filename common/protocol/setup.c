#include "common/protocol/setup.h"

#include "common/game/referee.h"

const char *const SETUP_COLOR_NAMES[WHITE + 1] = {[BLACK] = "black", [WHITE] = "white"};

static struct points part_of(const struct points *all, int first, int count)
{
    return (struct points){count > 0 ? all->items + first : NULL, count};
}

struct points setup_stones(const struct setup *setup, const struct points *all, int color)
{
    return part_of(all, color == WHITE ? setup->counts[BLACK] : 0, setup->counts[color]);
}

struct points setup_moves(const struct setup *setup, const struct points *all)
{
    return part_of(all, setup_count(setup), all->count - setup_count(setup));
}

struct diagram setup_diagram(const struct setup *setup, const struct points *all)
{
    struct diagram diagram = {.turn = setup->turn};
    for (int color = BLACK; color <= WHITE; color++) {
        diagram.stones[color] = setup_stones(setup, all, color).items;
        diagram.counts[color] = setup->counts[color];
    }
    return diagram;
}

static bool add_points(const struct line *line, const char *key, struct points *all,
                       struct problem *problem)
{
    struct points points;
    if (!points_parse(line_value(line, key), &points, problem))
        return false;
    for (int i = 0; i < points.count; i++)
        points_add(all, points.items[i]);
    points_free(&points);
    return true;
}

bool setup_read(const struct line *line, struct setup *setup, struct points *all,
                struct problem *problem)
{
    *setup = (struct setup){0};
    *all = (struct points){0};
    for (int color = BLACK; color <= WHITE; color++) {
        if (!add_points(line, SETUP_COLOR_NAMES[color], all, problem))
            return false;
        setup->counts[color] = all->count - setup_count(setup);
    }
    int is_whites_turn = setup->counts[BLACK] > setup->counts[WHITE];
    if (!line_read_keyword(line, "turn", SETUP_COLOR_NAMES + BLACK, MIN_PLAYERS, &is_whites_turn,
                           problem))
        return false;
    setup->turn = is_whites_turn ? WHITE : all->count > 0 ? BLACK : NO_STONE;
    return add_points(line, "moves", all, problem);
}

bool setup_play(struct game *game, const struct setup *setup, const struct points *all,
                struct problem *problem)
{
    struct diagram diagram = setup_diagram(setup, all);
    if (setup->turn && !referee_set_up(game, &diagram, problem))
        return refuse(problem, ERROR_BAD_OPTION, "the diagram: %s", problem->text);
    struct points moves = setup_moves(setup, all);
    for (int i = 0; i < moves.count; i++)
        if (!referee_play(game, action_move(moves.items[i]), problem))
            return refuse(problem, ERROR_BAD_OPTION, "move %d: %s", i + 1, problem->text);
    return true;
}

/* Counts the items of a list, which has no key until it has one. */
static void write_item(struct buffer *out, const char *key, int *count, struct point at)
{
    if ((*count)++ == 0)
        buffer_printf(out, " %s=%s", key, point_name(at).text);
    else
        buffer_printf(out, ",%s", point_name(at).text);
}

void setup_write_diagram(struct buffer *out, const struct game *game)
{
    for (int color = BLACK; color <= WHITE; color++)
        for (int i = 0, count = 0; i < game->setup_count; i++)
            if (game->actions[i].color == color)
                write_item(out, SETUP_COLOR_NAMES[color], &count, game->actions[i].at);
    if (game->setup_turn)
        buffer_printf(out, " turn=%s", SETUP_COLOR_NAMES[game->setup_turn]);
}

bool setup_write(struct buffer *out, const struct game *game, struct problem *problem)
{
    setup_write_diagram(out, game);
    int color = game->setup_turn ? game->setup_turn : BLACK;
    for (int i = game->setup_count, count = 0; i < game->action_count; i++) {
        if (!past_action_is_move(&game->actions[i]))
            continue;
        if (game->actions[i].color != color)
            return refuse(problem, ERROR_ILLEGAL, "the colours do not take turns in this game");
        write_item(out, "moves", &count, game->actions[i].at);
        color = color % game->board.rules.players + 1;
    }
    return true;
}
