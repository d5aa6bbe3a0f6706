#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/game/referee.h"
#include "server/engine/five/engine.h"
#include "server/engine/training/game_file.h"
#include "server/engine/training/training.h"
#include "server/engine/training/weights_file.h"

#include <stdlib.h>

enum {
    TABLE_BYTES = 256 << 10,
    MAX_OPENING_STONES = 7,
    OPENING_REACH = 3,
    OPENING_TRIES = 6,
    OPENING_NODES = 200,
    EVEN_SCORE = 200,
    OPTION_MARGIN = 60,

    /* The search meets mostly bad positions, so games need some too. */
    MOVES_PER_HASTY_MOVE = 7,
    HASTY_ERROR = 250,
    MOVES_PER_RANDOM_MOVE = 60,
    RANDOM_MOVE_REACH = 2,

    /* A long game that stays level teaches little, so it counts as a draw. */
    LEVEL_FROM_MOVE = 50,
    LEVEL_SCORE = 30,
    LEVEL_MOVES = 8,

    GAMES_PER_VARIANT = 10, /* a change of rule takes as long as several moves */
    GAMES_PER_REPORT = 500,
};

/* Each rule's share of the games. Their number is odd, so that the held-out games cover all. */
static const struct variant {
    enum rule rule;
    int side;
} VARIANTS[] = {
    {RULE_FREESTYLE, 15}, {RULE_RENJU, 15},     {RULE_STANDARD, 15}, {RULE_FREESTYLE, 20},
    {RULE_CARO, 15},      {RULE_FREESTYLE, 15}, {RULE_RENJU, 15},    {RULE_STANDARD, 15},
    {RULE_CARO5, 15},     {RULE_FREESTYLE, 15}, {RULE_RENJU, 15},
};

struct selfplay {
    struct five_engine *engine;
    struct random random;
    struct board board;
    struct played_game game;
};

static int color_to_move(const struct selfplay *self)
{
    return BLACK + self->game.length % 2;
}

static bool is_foul(const struct selfplay *self, struct point at)
{
    return referee_foul(&self->board, at, color_to_move(self)) != FOUL_NONE;
}

static void play(struct selfplay *self, struct played_move move)
{
    int color = color_to_move(self);
    if (is_foul(self, move.at))
        self->game.winner = BLACK + WHITE - color;
    else if (board_line_through(&self->board, move.at, color, NULL))
        self->game.winner = color;
    board_set(&self->board, move.at, color);
    self->game.moves[self->game.length++] = move;
}

/* Moves *at by up to `reach`, unless the point that it draws cannot be played. */
static bool shift_at_random(struct selfplay *self, int reach, struct point *at)
{
    int dx = random_below(&self->random, 2 * reach + 1) - reach;
    int dy = random_below(&self->random, 2 * reach + 1) - reach;
    struct point shifted = point_at(at->x + dx, at->y + dy);
    if (board_get(&self->board, shifted) != NO_STONE || is_foul(self, shifted))
        return false;
    *at = shifted;
    return true;
}

/* Lists the moves that score at most `margin` below the best. */
static struct played_move think(struct selfplay *self, uint64_t nodes, int margin)
{
    struct pvs_request request = {
        .lines = margin ? FIVE_VARIATIONS_MAX : 1, .margin = margin, .is_to_play = true};
    struct five_analysis analysis;
    five_engine_search(self->engine, &self->board, color_to_move(self),
                       &(struct five_limits){.nodes = nodes}, request, &analysis);
    const struct five_variation *best = analysis.variations;
    struct played_move move = {.at = best->line.moves[0]};
    for (int i = 0; i < analysis.count && best[i].score + margin >= best->score; i++)
        move.options.items[move.options.count++] =
            (struct played_option){best[i].line.moves[0], best[i].score};
    return move;
}

/* In the position last thought about. A random move there would only end the game. */
static bool faces_threat(const struct selfplay *self)
{
    const struct grid *grid = &self->engine->search.grid;
    int enemy = (color_to_move(self) - BLACK) ^ 1;
    return grid_has(grid, enemy, THREAT_FIVE) || grid_has(grid, enemy, THREAT_OPEN_FOUR);
}

/* One of the moves that the search would try, but judged at a glance and with a large error. */
static struct point hasty_move(struct selfplay *self)
{
    struct pvs_request request = {
        .lines = 1, .error = HASTY_ERROR, .seed = random_next(&self->random)};
    struct five_analysis analysis;
    five_engine_search(self->engine, &self->board, color_to_move(self),
                       &(struct five_limits){.depth = 1}, request, &analysis);
    return analysis.variations[0].line.moves[0];
}

static bool has_stayed_level(const struct played_game *game)
{
    if (game->length < LEVEL_FROM_MOVE)
        return false;
    for (int i = game->length - LEVEL_MOVES; i < game->length; i++) {
        if (abs(game->moves[i].options.items[0].score) > LEVEL_SCORE)
            return false;
    }
    return true;
}

static void scatter_opening(struct selfplay *self, const struct rules *rules)
{
    board_init(&self->board, rules);
    self->game = (struct played_game){.rules = *rules};
    int x = 1 + random_below(&self->random, rules->width - 2);
    int y = 1 + random_below(&self->random, rules->height - 2);
    int stones = 1 + random_below(&self->random, MAX_OPENING_STONES);
    while (self->game.length < stones) {
        struct played_move move = {.at = point_at(x, y)};
        if (shift_at_random(self, OPENING_REACH, &move.at))
            play(self, move);
    }
}

static void play_game(struct selfplay *self, const struct variant *variant, uint64_t nodes)
{
    struct rules rules = rules_usual(variant->rule, variant->side, variant->side);
    tt_clear(&self->engine->tt);
    for (int tries = 0; tries < OPENING_TRIES; tries++) {
        scatter_opening(self, &rules);
        if (abs(think(self, OPENING_NODES, 0).options.items[0].score) <= EVEN_SCORE)
            break;
    }
    while (self->game.winner == NO_STONE && self->game.length < PLAYED_MAX_MOVES &&
           !has_stayed_level(&self->game)) {
        struct played_move move = think(self, nodes, OPTION_MARGIN);
        if (random_below(&self->random, MOVES_PER_HASTY_MOVE) == 0)
            move.at = hasty_move(self);
        else if (random_below(&self->random, MOVES_PER_RANDOM_MOVE) == 0 && !faces_threat(self))
            shift_at_random(self, RANDOM_MOVE_REACH, &move.at);
        play(self, move);
    }
}

static bool add_games(struct selfplay *self, const struct selfplay_options *options,
                      struct game_file *file, FILE *progress, struct problem *problem)
{
    while (file->count < options->games) {
        self->random.state = random_next(&(struct random){options->seed}) + (uint64_t)file->count;
        play_game(self, &VARIANTS[file->count / GAMES_PER_VARIANT % COUNT_OF(VARIANTS)],
                  options->nodes);
        if (!game_file_add(file, &self->game, problem))
            return false;
        if (file->count % GAMES_PER_REPORT == 0 || file->count == options->games)
            fprintf(progress, "%d of %d games\n", file->count, options->games);
        fflush(progress);
    }
    return true;
}

bool selfplay_run(const struct selfplay_options *options, FILE *progress, struct problem *problem)
{
    struct selfplay self = {.engine = five_engine_new(TABLE_BYTES)};
    struct game_file file = {0};
    bool is_done = (!options->weights_path ||
                    weights_read(options->weights_path, &self.engine->weights, problem)) &&
                   game_file_open(&file, options->games_path, true, problem) &&
                   add_games(&self, options, &file, progress, problem);
    game_file_close(&file);
    five_engine_free(self.engine);
    return is_done;
}
