#include "tests/bench/churn.h"

#include "common/base/memory.h"
#include "tests/bench/pair.h"
#include "tests/bench/usage.h"
#include "tests/support/test.h"

enum { CENSUS_INTERVAL_MS = 50 };

/* A deserted lobby stays open for a second. If most were, the server's peak of memory would measure
 * the speed of the machine. */
enum { PAIRS_PER_DESERTED = 10 };

enum role { BLACK_PLAYER, WHITE_PLAYER };

struct churn churn_open(void)
{
    struct testbed *testbed = testbed_open(&FIVELINE);
    int metrics_port = fiveline_read_metrics_port(&testbed->server);
    return (struct churn){testbed, metrics_port, usage_descriptors(&testbed->server)};
}

void churn_close(struct churn *churn)
{
    testbed_close(churn->testbed);
}

static struct bench_client *player(const struct pair *pair, enum role role)
{
    return role == BLACK_PLAYER ? pair->black : pair->white;
}

/* One player of each pair sends "VERB lobby rest". */
static void command(const struct pairs *pairs, enum role role, const char *verb, const char *rest)
{
    for (int i = 0; i < pairs->count; i++) {
        const struct pair *pair = &pairs->items[i];
        bench_client_send(player(pair, role), "%s %d %s\n", verb, pair->lobby, rest);
        bench_client_expect(player(pair, role), 1, "OK");
    }
    for (int i = 0; i < pairs->count; i++)
        bench_client_wait(player(&pairs->items[i], role));
}

static struct bench_client **bring_spectators(const struct pairs *pairs)
{
    struct bench_client **spectators = testbed_admit(pairs->testbed, pairs->count);
    for (int i = 0; i < pairs->count; i++) {
        bench_client_send(spectators[i], "LIST follow=yes\nWATCH %d\n", pairs->items[i].lobby);
        bench_client_expect(spectators[i], 2, "OK");
    }
    testbed_wait_for(spectators, pairs->count);
    return spectators;
}

/* Every other white player loses the old connection first; the rest take over from it. */
static void reconnect_whites(const struct pairs *pairs, const struct value *tokens)
{
    struct testbed *testbed = pairs->testbed;
    for (int i = 0; i < pairs->count; i++) {
        struct bench_client *old = pairs->items[i].white;
        if (i % 2)
            bench_client_drop(old);
        struct bench_client *white = bench_client_connect(&testbed->set, testbed->server.port);
        bench_client_send(white, "RESUME %s\n", tokens[i].text);
        bench_client_expect(white, 1, "OK");
        pairs->items[i].white = white;
    }
    for (int i = 0; i < pairs->count; i++)
        bench_client_wait(pairs->items[i].white);
}

static void play_a_watched_game(struct pairs *pairs)
{
    struct value *tokens = memory_alloc((size_t)pairs->count, sizeof *tokens);
    for (int i = 0; i < pairs->count; i++)
        tokens[i] = value_of(pairs->items[i].white->line.bytes, "token");
    pairs_open(pairs, USUAL_SETUP);
    pairs_join(pairs);
    struct bench_client **spectators = bring_spectators(pairs);
    pairs_move(pairs, 3);
    reconnect_whites(pairs, tokens);
    pairs_move(pairs, 3);
    command(pairs, WHITE_PLAYER, "SAY", ":good game");
    pairs_leave(pairs);
    for (int i = 0; i < pairs->count; i += 2) {
        bench_client_send(spectators[i], "QUIT\n");
        bench_client_expect(spectators[i], 1, "OK");
    }
    testbed_wait_for(spectators, pairs->count);
    free(spectators);
    free(tokens);
}

static void walk_out_on_an_ai(struct pairs *pairs)
{
    pairs_open(pairs, USUAL_SETUP);
    command(pairs, BLACK_PLAYER, "ADDAI", "level=2");
    command(pairs, BLACK_PLAYER, "MOVE", "h8");
    command(pairs, BLACK_PLAYER, "LEAVE", "");
}

static void play_a_rematch(struct pairs *pairs)
{
    pairs_open(pairs, USUAL_SETUP);
    pairs_join(pairs);
    pairs_move(pairs, 2);
    command(pairs, BLACK_PLAYER, "RESIGN", "");
    command(pairs, BLACK_PLAYER, "ASK", "rematch");
    command(pairs, WHITE_PLAYER, "ASK", "rematch");
    command(pairs, WHITE_PLAYER, "RESIGN", "");
}

/* Some go in the middle of their first line, and some from their lobby, with a command in flight.
 */
static void vanish(const struct pairs *pairs)
{
    struct testbed *testbed = pairs->testbed;
    for (int i = 0; i < pairs->count; i++)
        bench_client_send(bench_client_connect(&testbed->set, testbed->server.port), "HEL");
    int deserted = pairs->count / PAIRS_PER_DESERTED;
    pairs_leave(&(struct pairs){testbed, pairs->items + deserted, pairs->count - deserted});
    for (int i = 0; i < deserted; i++) {
        bench_client_send(pairs->items[i].black, "CREATE\n");
        bench_client_drop(pairs->items[i].black);
    }
    client_set_close(&testbed->set);
    testbed->set = client_set_open();
}

void churn_run(struct churn *churn, int count)
{
    struct pairs pairs = pairs_seat(churn->testbed, count);
    play_a_watched_game(&pairs);
    walk_out_on_an_ai(&pairs);
    play_a_rematch(&pairs);
    vanish(&pairs);
    pairs_free(&pairs);
}

static struct resources take_census(const struct churn *churn)
{
    /* First, since asking for a metric takes a descriptor. */
    struct resources resources = {.descriptors = usage_descriptors(&churn->testbed->server)};
    resources.connections = fiveline_metric(churn->metrics_port, "connections");
    resources.players = fiveline_metric(churn->metrics_port, "players");
    resources.lobbies = fiveline_metric(churn->metrics_port, "lobbies");
    resources.ai_games = fiveline_metric(churn->metrics_port, "ai_games");
    resources.ai_jobs = fiveline_metric(churn->metrics_port, "ai_jobs");
    resources.store_backlog = fiveline_metric(churn->metrics_port, "store_backlog");
    return resources;
}

/* With nobody connected there is no event to wait for, so this asks again and again. */
struct resources churn_resources(const struct churn *churn)
{
    const struct resources at_rest = {.descriptors = churn->descriptors_at_start};
    int64_t give_up_ns = usage_wall_ns() + (int64_t)PATIENCE_MS * MS_NS;
    struct resources resources = take_census(churn);
    while (memcmp(&resources, &at_rest, sizeof resources) != 0 && usage_wall_ns() < give_up_ns) {
        client_set_read_until(&churn->testbed->set, usage_wall_ns() + CENSUS_INTERVAL_MS * MS_NS);
        resources = take_census(churn);
    }
    return resources;
}
