#include "tests/unit/engine/scenes.h"

#include "common/protocol/settings.h"

enum { TRIES_PER_STONE = 20 };

void scene_play(struct game *game, struct action action)
{
    struct problem problem;
    if (!referee_play(game, action, &problem))
        fail_because("action %d: %s", game->action_count + 1, problem.text);
}

void scene_set(struct game *game, const char *settings, const char *moves)
{
    char *text = memory_copy_text(settings);
    struct line line;
    struct settings read;
    struct points points;
    struct problem problem;
    if (!line_parse_arguments(&line, text, strlen(text), &problem) ||
        !settings_read(&line, &read, &problem) || !points_parse(moves, &points, &problem))
        fail_because("%s", problem.text);
    game_init(game, &read.rules, line_value(&line, "opening") ? read.opening : OPENING_FREE, NULL);
    for (int i = 0; i < points.count; i++)
        scene_play(game, action_move(points.items[i]));
    points_free(&points);
    free(text);
}

struct action scene_ask(const struct game *game, struct skill skill)
{
    struct search search = {.table_bytes = TEST_TABLE_BYTES};
    struct limits limits = limits_start(TEST_NODES, 0, NULL);
    struct action action = engine_act(&search, game, skill, &limits);
    search_free(&search);
    return action;
}

struct point_name scene_answer(const char *settings, const char *moves, int level, uint64_t seed)
{
    struct game game;
    scene_set(&game, settings, moves);
    struct action action = scene_ask(&game, (struct skill){level, .seed = seed});
    scene_play(&game, action);
    game_free(&game);
    return point_name(action.at);
}

void scene_scatter(struct game *game, int stones, struct random *random)
{
    const struct rules *rules = &game->board.rules;
    int wanted = game->board.stones + stones;
    for (int i = 0; i < stones * TRIES_PER_STONE && game->board.stones < wanted; i++) {
        int x = random_below(random, rules->width);
        struct action action = action_move(point_at(x, random_below(random, rules->height)));
        struct problem problem;
        if (referee_check(game, &action, &problem) && !referee_judge(game, &action).reason)
            game_apply(game, &action);
    }
}
