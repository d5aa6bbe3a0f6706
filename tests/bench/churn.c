#include "tests/bench/churn.h"

#include "common/base/memory.h"
#include "tests/bench/table.h"
#include "tests/bench/usage.h"
#include "tests/support/test.h"

enum { CENSUS_INTERVAL_MS = 50 };

/* A deserted lobby stays open for a second. If most were, the server's peak of memory would measure
 * the speed of the machine. */
enum { TABLES_PER_DESERTED = 10 };

enum role { HOST, GUEST };

struct churn churn_open(void)
{
    struct stage *stage = stage_open(&FIVELINE);
    int metrics_port = fiveline_read_metrics_port(&stage->server);
    return (struct churn){stage, metrics_port, usage_descriptors(&stage->server)};
}

void churn_close(struct churn *churn)
{
    stage_close(churn->stage);
}

static struct client *player(const struct table *table, enum role role)
{
    return role == HOST ? table->host : table->guest;
}

/* One player at each table sends "VERB lobby rest". */
static void command(const struct tables *tables, enum role role, const char *verb, const char *rest)
{
    for (int i = 0; i < tables->count; i++) {
        const struct table *table = &tables->items[i];
        client_send(player(table, role), "%s %d %s\n", verb, table->lobby, rest);
        client_expect(player(table, role), 1, "OK");
    }
    for (int i = 0; i < tables->count; i++)
        client_wait(player(&tables->items[i], role));
}

static struct client **bring_spectators(const struct tables *tables)
{
    struct client **spectators = stage_admit(tables->stage, tables->count);
    for (int i = 0; i < tables->count; i++) {
        client_send(spectators[i], "LIST follow=yes\nWATCH %d\n", tables->items[i].lobby);
        client_expect(spectators[i], 2, "OK");
    }
    stage_wait_for(spectators, tables->count);
    return spectators;
}

/* Every other guest loses the old connection first; the rest take over from it. */
static void reconnect_guests(const struct tables *tables, const struct value *tokens)
{
    struct stage *stage = tables->stage;
    for (int i = 0; i < tables->count; i++) {
        struct client *old = tables->items[i].guest;
        if (i % 2)
            client_drop(old);
        struct client *guest = client_connect(&stage->crowd, stage->server.port);
        client_send(guest, "RESUME %s\n", tokens[i].text);
        client_expect(guest, 1, "OK");
        tables->items[i].guest = guest;
    }
    for (int i = 0; i < tables->count; i++)
        client_wait(tables->items[i].guest);
}

static void play_a_watched_game(struct tables *tables)
{
    struct value *tokens = memory_alloc((size_t)tables->count, sizeof *tokens);
    for (int i = 0; i < tables->count; i++)
        tokens[i] = value_of(tables->items[i].guest->line.bytes, "token");
    tables_open(tables, USUAL_SETUP);
    tables_join(tables);
    struct client **spectators = bring_spectators(tables);
    tables_move(tables, 3);
    reconnect_guests(tables, tokens);
    tables_move(tables, 3);
    command(tables, GUEST, "SAY", ":good game");
    tables_leave(tables);
    for (int i = 0; i < tables->count; i += 2) {
        client_send(spectators[i], "QUIT\n");
        client_expect(spectators[i], 1, "OK");
    }
    stage_wait_for(spectators, tables->count);
    free(spectators);
    free(tokens);
}

static void walk_out_on_an_ai(struct tables *tables)
{
    tables_open(tables, USUAL_SETUP);
    command(tables, HOST, "ADDAI", "level=2");
    command(tables, HOST, "MOVE", "h8");
    command(tables, HOST, "LEAVE", "");
}

static void play_a_rematch(struct tables *tables)
{
    tables_open(tables, USUAL_SETUP);
    tables_join(tables);
    tables_move(tables, 2);
    command(tables, HOST, "RESIGN", "");
    command(tables, HOST, "ASK", "rematch");
    command(tables, GUEST, "ASK", "rematch");
    command(tables, GUEST, "RESIGN", "");
}

/* Some go in the middle of their first line, and some from their lobby, with a command in flight.
 */
static void vanish(const struct tables *tables)
{
    struct stage *stage = tables->stage;
    for (int i = 0; i < tables->count; i++)
        client_send(client_connect(&stage->crowd, stage->server.port), "HEL");
    int deserted = tables->count / TABLES_PER_DESERTED;
    tables_leave(&(struct tables){stage, tables->items + deserted, tables->count - deserted});
    for (int i = 0; i < deserted; i++) {
        client_send(tables->items[i].host, "CREATE\n");
        client_drop(tables->items[i].host);
    }
    crowd_close(&stage->crowd);
    stage->crowd = crowd_open();
}

void churn_visit(struct churn *churn, int count)
{
    struct tables tables = tables_seat(churn->stage, count);
    play_a_watched_game(&tables);
    walk_out_on_an_ai(&tables);
    play_a_rematch(&tables);
    vanish(&tables);
    tables_free(&tables);
}

static struct census take_census(const struct churn *churn)
{
    /* First, since asking for a metric takes a descriptor. */
    struct census census = {.descriptors = usage_descriptors(&churn->stage->server)};
    census.connections = fiveline_metric(churn->metrics_port, "connections");
    census.players = fiveline_metric(churn->metrics_port, "players");
    census.lobbies = fiveline_metric(churn->metrics_port, "lobbies");
    census.ai_games = fiveline_metric(churn->metrics_port, "ai_games");
    census.ai_jobs = fiveline_metric(churn->metrics_port, "ai_jobs");
    census.store_backlog = fiveline_metric(churn->metrics_port, "store_backlog");
    return census;
}

/* With nobody connected there is no event to wait for, so this asks again and again. */
struct census churn_census(const struct churn *churn)
{
    const struct census at_rest = {.descriptors = churn->descriptors_at_start};
    int64_t give_up_ns = usage_wall_ns() + (int64_t)PATIENCE_MS * MS_NS;
    struct census census = take_census(churn);
    while (memcmp(&census, &at_rest, sizeof census) != 0 && usage_wall_ns() < give_up_ns) {
        crowd_read_until(&churn->stage->crowd, usage_wall_ns() + CENSUS_INTERVAL_MS * MS_NS);
        census = take_census(churn);
    }
    return census;
}
