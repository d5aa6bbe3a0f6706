/* fiveline-engine puzzles: finds the forced wins in games, and keeps one from each game. */
#include <stdio.h>
#include <stdlib.h>

#include "client/record/record_file.h"
#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/game/threats.h"
#include "server/engine/attempt.h"
#include "server/engine/programs/commands.h"
#include "server/exercise/puzzles.h"

/* Far fewer than a player's move is judged with, so that each later step is proved there too. */
enum { PROOF_NODES = 8000 };

struct miner {
    struct search search;
    int kept[PUZZLE_KIND_COUNT][MAX_GRADE + 1];
    uint64_t *fingerprints; /* of those; owned */
    int count;
};

/* The best of a game so far. */
struct candidate {
    struct puzzle puzzle; /* of no plies while there is none */
    int action_count;
};

static uint64_t hash_turned(const struct position *position, int symmetry)
{
    const struct board *board = &position->board;
    struct point stones[MAX_POINTS];
    bool is_own[MAX_POINTS];
    struct point corner = {MAX_SIDE, MAX_SIDE};
    int count = 0;
    for (int i = 0; i < board->rules.width * board->rules.height; i++) {
        if (board->colors[i] == NO_STONE)
            continue;
        struct point at =
            point_transform(point_at(i % board->rules.width, i / board->rules.width), symmetry);
        corner = point_at(at.x < corner.x ? at.x : corner.x, at.y < corner.y ? at.y : corner.y);
        is_own[count] = board->colors[i] == position->color;
        stones[count++] = at;
    }
    uint64_t hash = 0;
    for (int i = 0; i < count; i++) {
        int index = (stones[i].y - corner.y) * MAX_SIDE + stones[i].x - corner.x;
        hash += random_next(&(struct random){(uint64_t)(2 * index + is_own[i])});
    }
    return hash;
}

/* The same however the stones are turned, mirrored or shifted, and with the colours exchanged. */
static uint64_t fingerprint_of(const struct position *position)
{
    uint64_t sum = 0;
    for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++)
        sum += hash_turned(position, symmetry);
    return sum;
}

static bool is_new(const struct miner *miner, uint64_t fingerprint)
{
    for (int i = 0; i < miner->count; i++)
        if (miner->fingerprints[i] == fingerprint)
            return false;
    return true;
}

static bool solve(struct miner *miner, const struct position *position, struct puzzle *puzzle,
                  struct variation *win)
{
    static const enum attack ATTACKS[] = {
        [PUZZLE_BY_FOURS] = ATTACK_BY_FOURS, [PUZZLE_BY_THREES] = ATTACK_BY_THREES_AND_FOURS};
    for (enum puzzle_kind kind = 0; kind < PUZZLE_KIND_COUNT; kind++) {
        struct limits limits = limits_start(PROOF_NODES, 0, NULL);
        if (search_threats(&miner->search, position, ATTACKS[kind], &limits, win) == FINDING_WIN) {
            *puzzle = (struct puzzle){kind, win->length};
            return true;
        }
    }
    return false;
}

/* Each of the winner's moves is a three, a four or a forced block, and the first is not forced. */
static bool is_puzzle(struct position position, const struct variation *win)
{
    for (int i = 0; i < win->length - 1; i++) {
        bool is_forced = position_find_urgent(&position, &(struct point){0});
        if (i == 0 && is_forced)
            return false;
        if (i % 2 == 0 && !is_forced &&
            threats_through(&position.board, win->moves[i], position.color).count == 0)
            return false;
        position_play(&position, win->moves[i]);
    }
    return true;
}

/* As someone would who asked the server for a hint at every move. */
static bool plays_out(struct miner *miner, struct position position)
{
    for (struct exercise_move attempt = {GOAL_WIN, point_pass()};;) {
        struct variation line;
        struct limits limits = limits_start(0, ATTEMPT_MS, NULL);
        enum attempt_result result =
            attempt_judge(&miner->search, &position, attempt, &limits, &line);
        if (result == ATTEMPT_SHOWN && line.length > 0) {
            attempt.at = line.moves[0];
            continue;
        }
        if (result != ATTEMPT_RIGHT)
            return result == ATTEMPT_SOLVED;
        position_play(&position, attempt.at);
        position_play(&position, line.moves[0]);
        attempt.at = point_pass();
    }
}

static int *kept_like(struct miner *miner, struct puzzle puzzle)
{
    return &miner->kept[puzzle.kind][puzzle_grade(puzzle)];
}

/* From the last position back to the start of the first run of won positions that it meets. The
 * kinds and grades fill evenly, as each game gives the one that is scarcest. */
static struct candidate choose(struct miner *miner, struct game *game)
{
    struct candidate best = {0};
    bool has_won[WHITE + 1] = {false};
    for (int count = game->action_count; count >= game->setup_count; count--) {
        if (count < game->action_count)
            game_rewind(game, count);
        struct position position;
        struct puzzle puzzle;
        struct variation win;
        position_from_game(&position, game);
        if (game->step || game->outcome.reason == END_FOUL ||
            !position_check_open(&position, &(struct problem){0}))
            continue;
        bool is_won = solve(miner, &position, &puzzle, &win);
        if (!is_won && has_won[position.color])
            break;
        has_won[position.color] = is_won;
        if (is_won && is_puzzle(position, &win) && is_new(miner, fingerprint_of(&position)) &&
            (!best.puzzle.plies || *kept_like(miner, puzzle) <= *kept_like(miner, best.puzzle)))
            best = (struct candidate){puzzle, count};
    }
    return best;
}

static void mine_game(struct miner *miner, struct game *game)
{
    struct game copy;
    game_copy(&copy, game);
    struct candidate best = choose(miner, &copy);
    game_free(&copy);
    if (!best.puzzle.plies)
        return;
    if (best.action_count < game->action_count)
        game_rewind(game, best.action_count);
    struct position position;
    struct buffer line = {0};
    position_from_game(&position, game);
    if (puzzle_write(&line, game, best.puzzle) && plays_out(miner, position)) {
        puts(line.bytes);
        ++*kept_like(miner, best.puzzle);
        miner->fingerprints =
            memory_resize(miner->fingerprints, (size_t)miner->count + 1, sizeof(uint64_t));
        miner->fingerprints[miner->count++] = fingerprint_of(&position);
    }
    buffer_free(&line);
}

/* A game that cannot be read is reported, and the others are mined all the same. */
static int mine_file(struct miner *miner, const char *path, const struct record_options *assumed)
{
    struct problem problem;
    struct record_reader *reader = record_file_open(path, assumed, &problem);
    if (!reader)
        return command_status(false, &problem);
    int status = EXIT_SUCCESS;
    struct record record;
    for (enum record_status read;
         (read = record_reader_next(reader, &record, &problem)) != RECORD_END;) {
        if (read == RECORD_BAD) {
            status = command_status(refuse(&problem, problem.code, "%s: %s", path, problem.text),
                                    &problem);
            continue;
        }
        if (record.game.board.rules.players == MIN_PLAYERS)
            mine_game(miner, &record.game);
        record_free(&record);
    }
    record_reader_close(reader);
    return status;
}

int run_puzzles(const struct arguments *arguments)
{
    struct record_options assumed = {0};
    struct problem problem;
    for (int i = 0; i < arguments->options.field_count; i++) {
        const struct field *option = &arguments->options.fields[i];
        if (!record_file_read_option(&assumed, option->key, option->value, &problem))
            arguments_refuse("%s", problem.text);
    }
    for (int i = 0; arguments->operand_count == 0 && i < PUZZLE_COUNT; i++)
        puts(PUZZLES[i]);
    struct miner miner = {.search = arguments_search(arguments)};
    int status = EXIT_SUCCESS;
    for (int i = 0; i < arguments->operand_count; i++)
        if (mine_file(&miner, arguments->operands[i], &assumed) != EXIT_SUCCESS)
            status = EXIT_FAILURE;
    free(miner.fingerprints);
    search_free(&miner.search);
    return status;
}
