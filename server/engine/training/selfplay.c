#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/game/referee.h"
#include "server/engine/five/engine.h"
#include "server/engine/training/training.h"
#include "server/engine/training/transcript.h"
#include "server/engine/training/weights_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    TABLE_BYTES = 1 << 20,
    MAX_OPENING_STONES = 7,
    OPENING_REACH = 3,
    OPENING_TRIES = 6,
    OPENING_NODES = 200,
    EVEN_SCORE = 200,
    MOVES_PER_SLIP = 30, /* the search meets mostly bad positions, so the games need some too */
    SLIP_REACH = 2,
    GAMES_PER_REPORT = 500,
};

/* Taken in turn. Their number is prime to the share of games held out. */
static const struct variant {
    enum rule rule;
    int side;
} VARIANTS[] = {
    {RULE_FREESTYLE, 15}, {RULE_RENJU, 15},     {RULE_FREESTYLE, 15}, {RULE_STANDARD, 15},
    {RULE_FREESTYLE, 15}, {RULE_RENJU, 15},     {RULE_FREESTYLE, 20}, {RULE_CARO, 15},
    {RULE_FREESTYLE, 15}, {RULE_FREESTYLE, 15}, {RULE_RENJU, 15},
};

struct table {
    struct five_engine *engine;
    struct random random;
    struct board board;
    struct transcript game;
};

static int color_to_move(const struct table *table)
{
    return BLACK + table->game.length % 2;
}

static bool is_foul(const struct table *table, struct point at)
{
    return referee_foul(&table->board, at, color_to_move(table)) != FOUL_NONE;
}

static void play(struct table *table, struct transcript_move move)
{
    int color = color_to_move(table);
    if (is_foul(table, move.at))
        table->game.winner = WHITE;
    else if (board_line_through(&table->board, move.at, color, NULL))
        table->game.winner = color;
    board_set(&table->board, move.at, color);
    table->game.moves[table->game.length++] = move;
}

/* False if the point that it draws cannot be played. */
static bool play_near(struct table *table, struct point center, int reach)
{
    int dx = random_below(&table->random, 2 * reach + 1) - reach;
    int dy = random_below(&table->random, 2 * reach + 1) - reach;
    struct point at = point_at(center.x + dx, center.y + dy);
    if (board_get(&table->board, at) != NO_STONE || is_foul(table, at))
        return false;
    play(table, (struct transcript_move){.at = at});
    return true;
}

static struct transcript_move think(struct table *table, uint64_t nodes)
{
    struct five_choice choice;
    five_search(table->engine, &table->board, color_to_move(table),
                &(struct five_limits){.nodes = nodes, .level = FIVE_LEVEL_MAX}, &choice);
    return (struct transcript_move){choice.move, true, choice.score};
}

/* In the position last thought about. A slip there would only end the game. */
static bool faces_threat(const struct table *table)
{
    const struct grid *grid = &table->engine->search.grid;
    int enemy = (color_to_move(table) - BLACK) ^ 1;
    return grid_has(grid, enemy, THREAT_FIVE) || grid_has(grid, enemy, THREAT_OPEN_FOUR);
}

static void scatter_opening(struct table *table, const struct rules *rules)
{
    board_init(&table->board, rules);
    table->game = (struct transcript){.rules = *rules};
    int x = 1 + random_below(&table->random, rules->width - 2);
    int y = 1 + random_below(&table->random, rules->height - 2);
    int stones = 1 + random_below(&table->random, MAX_OPENING_STONES);
    while (table->game.length < stones)
        play_near(table, point_at(x, y), OPENING_REACH);
}

static void play_game(struct table *table, const struct variant *variant, uint64_t nodes)
{
    struct rules rules = rules_usual(variant->rule, variant->side, variant->side);
    for (int tries = 0; tries < OPENING_TRIES; tries++) {
        scatter_opening(table, &rules);
        if (abs(think(table, OPENING_NODES).score) <= EVEN_SCORE)
            break;
    }
    struct transcript *game = &table->game;
    while (game->winner == NO_STONE && game->length < TRANSCRIPT_MAX_MOVES) {
        struct transcript_move move = think(table, nodes);
        bool slips = random_below(&table->random, MOVES_PER_SLIP) == 0 && !faces_threat(table);
        if (!slips || !play_near(table, move.at, SLIP_REACH))
            play(table, move);
    }
}

static bool starts_as_the_first_game(const char *line)
{
    const char *first = RULE_NAMES[VARIANTS[0].rule];
    return strncmp(line, first, strlen(first)) == 0;
}

/* Counts the games, and drops a last line that a stopped run left unfinished. -1 on an error. */
static int resume(FILE *file, const char *path, struct problem *problem)
{
    char *line = NULL;
    size_t capacity = 0;
    int games = 0;
    off_t kept = 0;
    struct transcript game;
    struct problem cause;
    for (ssize_t length; (length = getline(&line, &capacity, file)) > 0; kept += length, games++) {
        if (line[length - 1] != '\n' && (games > 0 || starts_as_the_first_game(line)))
            break;
        if (!transcript_parse(line, &game, &cause)) {
            problem_describe(problem, cause.code, "%s:%d: %s", path, games + 1, cause.text);
            free(line);
            return -1;
        }
    }
    free(line);
    if (ferror(file) || ftruncate(fileno(file), kept) != 0 || fseek(file, 0, SEEK_END) != 0) {
        problem_describe(problem, ERROR_STORAGE, "cannot add to %s: %s", path, strerror(errno));
        return -1;
    }
    return games;
}

static bool play_games(const struct selfplay_options *options, const struct weights *weights,
                       int number, FILE *file, FILE *progress)
{
    struct table table = {.engine = five_engine_new(TABLE_BYTES)};
    bool is_written = true;
    for (; number < options->games && is_written; number++) {
        struct random seeder = {options->seed};
        table.random.state = random_next(&seeder) + (uint64_t)number;
        five_engine_use_weights(table.engine, weights);
        play_game(&table, &VARIANTS[number % COUNT_OF(VARIANTS)], options->nodes);
        transcript_write(&table.game, file);
        is_written = fflush(file) == 0;
        if ((number + 1) % GAMES_PER_REPORT == 0 || number + 1 == options->games)
            fprintf(progress, "%d of %d games\n", number + 1, options->games);
        fflush(progress);
    }
    five_engine_free(table.engine);
    return is_written;
}

bool selfplay_run(const struct selfplay_options *options, FILE *progress, struct problem *problem)
{
    const char *path = options->games_path;
    struct weights weights = WEIGHTS_BUILT_IN;
    if (options->weights_path && !weights_read(options->weights_path, &weights, problem))
        return false;
    FILE *file = fopen(path, "a+");
    if (!file)
        return refuse(problem, ERROR_STORAGE, "cannot write %s: %s", path, strerror(errno));
    int games = resume(file, path, problem);
    bool is_done = games >= 0 && play_games(options, &weights, games, file, progress);
    if (games >= 0 && !is_done)
        problem_describe(problem, ERROR_STORAGE, "cannot write %s: %s", path, strerror(errno));
    fclose(file);
    return is_done;
}
