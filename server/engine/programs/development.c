#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/number.h"
#include "common/base/random.h"
#include "common/protocol/settings.h"
#include "common/sys/now.h"
#include "server/engine/five/five.h"
#include "server/engine/gomocup/gomocup.h"
#include "server/engine/match/even_openings.h"
#include "server/engine/match/match.h"
#include "server/engine/programs/commands.h"
#include "server/engine/training/training.h"

enum {
    USUAL_MATCH_GAMES = 200,
    USUAL_MATCH_MS = 200,
    USUAL_GRACE_MS = 2000,
    MAX_DELAY_MS = 1000,
    MAX_ELO = 2000,
    USUAL_OPENINGS = 20,
    MAX_OPENINGS = 10000,
    USUAL_OPENING_NODES = 20000,
    USUAL_SELFPLAY_GAMES = 1000,
    USUAL_SELFPLAY_NODES = 2000,
    USUAL_EPOCHS = 4,
    MAX_COUNT = 100 * 1000 * 1000,
};

/* A signal handler has no other way to reach the match. */
static atomic_bool is_interrupted;

static void on_interrupt(int signal_number)
{
    (void)signal_number;
    atomic_store(&is_interrupted, true);
}

static uint64_t seed_of(const struct arguments *arguments)
{
    return (uint64_t)arguments_number(arguments, "seed", 0, INT64_MAX, 1);
}

int run_bench(const struct arguments *arguments)
{
    arguments_expect_operands(arguments, 0, "nothing more");
    struct five_bench bench = five_bench();
    uint64_t ms = (uint64_t)number_clamp(bench.ms, 1, INT64_MAX);
    printf("nodes=%" PRIu64 " ms=%" PRIu64 " nodes_per_second=%" PRIu64 "\n", bench.nodes, ms,
           bench.nodes * SECOND_MS / ms);
    return EXIT_SUCCESS;
}

static void read_players(const struct arguments *arguments, struct match *match)
{
    int move_ms[SIDE_COUNT] = {USUAL_MATCH_MS, USUAL_MATCH_MS};
    int delays_ms[SIDE_COUNT] = {0};
    arguments_pair(arguments, "ms", 1, DAY_MS, move_ms);
    arguments_pair(arguments, "delay", 0, MAX_DELAY_MS, delays_ms);
    struct random seeds = {match->seed};
    for (int side = 0; side < SIDE_COUNT; side++) {
        const char *name = arguments->operands[side];
        struct match_player *player = &match->players[side];
        *player = (struct match_player){
            name,
            .skill.seed = random_next(&seeds),
            .search = arguments_search(arguments),
            .driver = {.delay_ms = delays_ms[side],
                       .memory_bytes = arguments_memory_bytes(arguments)},
            .move_ms = move_ms[side],
            .move_nodes = (uint64_t)arguments_number(arguments, "nodes", 1, INT64_MAX, 0)};
        struct problem problem;
        if (arguments_read_level(name, &player->skill))
            continue;
        if (!gomocup_check_rules(&match->rules, &problem))
            arguments_refuse("%s", problem.text);
        player->driver.command = name;
    }
}

static struct sequential_test read_test(const struct arguments *arguments)
{
    int elos[2] = {0, 1};
    arguments_pair(arguments, "sprt", -MAX_ELO, MAX_ELO, elos);
    if (elos[0] >= elos[1])
        arguments_refuse("--sprt takes two Elo differences, the lower first, such as 0,30");
    return (struct sequential_test){arguments_text(arguments, "sprt"), elos[0], elos[1]};
}

int run_match(const struct arguments *arguments)
{
    arguments_expect_operands(arguments, SIDE_COUNT, "two players, such as level=5 ./pbrain-x");
    struct match match = {
        .games = (int)arguments_number(arguments, "games", 2, MAX_COUNT, USUAL_MATCH_GAMES),
        .seed = seed_of(arguments),
        .grace_ms = arguments_number(arguments, "grace", 0, DAY_MS, USUAL_GRACE_MS),
        .test = read_test(arguments),
        .openings_path = arguments_text(arguments, "openings"),
        .save_path = arguments_text(arguments, "save"),
        .stop = &is_interrupted,
    };
    struct problem problem;
    if (match.games % 2 != 0)
        arguments_refuse("--games must be even, since each opening is played from both sides");
    if (!settings_read_rules(&arguments->options, &match.rules, &problem))
        arguments_refuse("%s", problem.text);
    read_players(arguments, &match);

    signal(SIGPIPE, SIG_IGN);
    signal(SIGINT, on_interrupt);
    signal(SIGTERM, on_interrupt);
    return command_status(match_run(&match, stderr, stdout, &problem), &problem);
}

int run_openings(const struct arguments *arguments)
{
    arguments_expect_operands(arguments, 0, "nothing more");
    struct even_openings request = {
        .count = (int)arguments_number(arguments, "count", 1, MAX_OPENINGS, USUAL_OPENINGS),
        .nodes = (uint64_t)arguments_number(arguments, "nodes", 1, MAX_COUNT, USUAL_OPENING_NODES),
        .seed = seed_of(arguments),
    };
    int opening = OPENING_SWAP;
    struct problem problem;
    if (!settings_read_rules(&arguments->options, &request.rules, &problem) ||
        !line_read_keyword(&arguments->options, "opening", OPENING_NAMES, OPENING_COUNT, &opening,
                           &problem))
        arguments_refuse("%s", problem.text);
    request.opening = (enum opening)opening;
    return command_status(even_openings_print(&request, stdout, &problem), &problem);
}

int run_selfplay(const struct arguments *arguments)
{
    arguments_expect_operands(arguments, 1, "the file to add games to");
    struct selfplay_options options = {
        .games_path = arguments->operands[0],
        .weights_path = arguments_text(arguments, "weights"),
        .games = (int)arguments_number(arguments, "games", 1, MAX_COUNT, USUAL_SELFPLAY_GAMES),
        .nodes = (uint64_t)arguments_number(arguments, "nodes", 1, MAX_COUNT, USUAL_SELFPLAY_NODES),
        .seed = seed_of(arguments),
    };
    struct problem problem;
    return command_status(selfplay_run(&options, stdout, &problem), &problem);
}

int run_train(const struct arguments *arguments)
{
    struct training_options options = {
        .games_paths = (const char *const *)arguments->operands,
        .games_path_count = arguments->operand_count,
        .from_path = arguments_text(arguments, "from"),
        .weights_path = arguments_text(arguments, "out"),
        .epochs = (int)arguments_number(arguments, "epochs", 1, MAX_COUNT, USUAL_EPOCHS),
        .seed = seed_of(arguments),
    };
    if (!options.weights_path)
        arguments_refuse("train needs --out FILE, for the weights");
    struct problem problem;
    return command_status(training_run(&options, stdout, &problem), &problem);
}
