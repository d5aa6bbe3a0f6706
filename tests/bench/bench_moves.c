/* Moves that are stored before they are shown: at a human pace, flat out, and in a lone game. */
#include "tests/bench/benchmarks.h"
#include "tests/bench/pair.h"
#include "tests/bench/report.h"
#include "tests/bench/usage.h"

enum {
    GAMES = 4000,
    MOVES_PER_SECOND = 4000,
    STRETCHES = 7, /* the two sides take turns, so that both meet the same machine */
    PACED_MOVES_EACH = 2,
    RUSHED_MOVES_EACH = 10,
    LONE_MOVES = 20,
    MOST_DELAY_RATIO = 4,
};

/* Totals, since a median would leave out what is done only now and then, such as checkpoints. */
struct side {
    struct pairs pairs;
    int moves;
    int64_t cpu_ns;
    int64_t wall_ns;
    struct samples delay_ms;
};

/* Returns how many moves were made. */
typedef int stretch(struct side *side);

static int play_paced(struct side *side)
{
    int moves = PACED_MOVES_EACH * GAMES;
    struct samples delays_ms = pairs_play_paced(&side->pairs, MOVES_PER_SECOND, moves);
    samples_add(&side->delay_ms, samples_take_median(&delays_ms));
    return moves;
}

static int play_rushed(struct side *side)
{
    pairs_move(&side->pairs, RUSHED_MOVES_EACH);
    return RUSHED_MOVES_EACH * GAMES;
}

static int play_alone(struct side *side)
{
    for (int i = 0; i < LONE_MOVES; i++) {
        int64_t start_ns = usage_wall_ns();
        pairs_move(&side->pairs, 1);
        samples_add(&side->delay_ms, (double)(usage_wall_ns() - start_ns) / MS_NS);
    }
    return LONE_MOVES;
}

static void time_stretch(struct side *side, stretch *play)
{
    const struct test_server *server = &side->pairs.testbed->server;
    int64_t cpu_before_ns = usage_cpu_ns(server);
    int64_t start_ns = usage_wall_ns();
    side->moves += play(side);
    side->wall_ns += usage_wall_ns() - start_ns;
    side->cpu_ns += usage_cpu_ns(server) - cpu_before_ns;
}

static void side_close(struct side *side)
{
    pairs_free(&side->pairs);
    testbed_close(side->pairs.testbed);
}

static void compare(struct side *ours, struct side *redis, int games, stretch *play)
{
    *ours = (struct side){.pairs = pairs_start(testbed_open(&FIVELINE), games)};
    *redis = (struct side){.pairs = pairs_start(testbed_open(&REDIS), games)};
    for (int i = 0; i < STRETCHES; i++) {
        time_stretch(ours, play);
        time_stretch(redis, play);
    }
    side_close(ours);
    side_close(redis);
}

static struct figure pace(const char *label, const struct side *side)
{
    return (struct figure){label, (double)side->moves * SECOND_NS / (double)side->wall_ns, ""};
}

static struct figure cpu(const char *label, const struct side *side)
{
    return (struct figure){label, (double)side->cpu_ns / side->moves / US_NS, "µs"};
}

static struct figure delay(const char *label, struct side *side)
{
    return (struct figure){label, samples_take_median(&side->delay_ms), "ms"};
}

bool bench_moves(void)
{
    struct side ours, redis;
    compare(&ours, &redis, GAMES, play_paced);
    report_figure(pace("fivelined, moves a second", &ours));
    report_figure(pace("Redis", &redis));
    bool is_quick = report_ratio(delay("fivelined, median time to reach both players", &ours),
                                 delay("Redis", &redis), MOST_DELAY_RATIO);
    return report_ratio(cpu("fivelined, CPU a move", &ours), cpu("Redis", &redis), 1) && is_quick;
}

bool bench_ceiling(void)
{
    struct side ours, redis;
    compare(&ours, &redis, GAMES, play_rushed);
    report_comparison(pace("fivelined, moves a second", &ours), pace("Redis", &redis));
    report_comparison(cpu("fivelined, CPU a move", &ours), cpu("Redis", &redis));
    return true;
}

bool bench_alone(void)
{
    struct side ours, redis;
    compare(&ours, &redis, 1, play_alone);
    report_comparison(delay("fivelined, median time to reach both players", &ours),
                      delay("Redis", &redis));
    return true;
}
