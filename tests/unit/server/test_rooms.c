/* Rooms that the server opens, and hooks on a game's end. No command reaches these, so the
 * server runs inside the test, on a real database and real sockets. */
#include <event2/event.h>
#include <inttypes.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "server/command/dispatch.h"
#include "server/command/secrets.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum { ANN = 1, BOB, CAT, PLAYER_END };
enum { OWNER_ID = 77 };

/* Each is an account, whose token is its name. */
static const char *const NAMES[PLAYER_END] = {[ANN] = "ann", [BOB] = "bob", [CAT] = "cat"};

enum mishap { MISHAP_NONE, MISHAP_BAD_STATEMENT, MISHAP_KILLED };

struct world {
    struct path folder;
    struct path database_path;
    struct config config;
    struct event_base *base;
    struct database *database;
    struct server server;
    struct network network;
    int sockets[PLAYER_END];
    struct buffer heard;
    enum mishap mishap; /* in the hook */

    /* Of the server's last request. */
    int done_count;
    bool had_room;
    struct problem problem; /* with no text if it was granted */
};

struct result_job {
    struct game_end_job job;
    int64_t game_id;
    int64_t owner_id;
    enum mishap mishap;
};

static void store_result(struct game_end_job *job, struct database *database)
{
    const struct result_job *result = (struct result_job *)job;
    /* A second row for one game breaks the table's key. */
    for (int i = 0; i <= (result->mishap == MISHAP_BAD_STATEMENT); i++)
        database_run(database, "INSERT INTO results VALUES (?, ?)",
                     WITH(number(result->game_id), number(result->owner_id)));
    if (result->mishap == MISHAP_KILLED)
        raise(SIGKILL);
}

static void announce_result(struct game_end_job *job, struct buffer *news)
{
    buffer_printf(news, "RESULT %" PRId64 "\n", ((struct result_job *)job)->owner_id);
}

static struct game_end_job *make_result_job(void *context, const struct lobby *ended)
{
    const struct world *world = context;
    if (ended->owner.kind != OWNER_SERVER)
        return NULL;
    struct result_job *result = memory_alloc(1, sizeof *result);
    *result = (struct result_job){{.run = store_result, .done = announce_result},
                                  ended->game_id,
                                  ended->owner.id,
                                  world->mishap};
    return &result->job;
}

/* Until the store has nothing to do, and all that was written to the sockets is answered. */
static void run_loop(struct world *world)
{
    for (bool busy = true; busy;) {
        event_base_loop(world->base, EVLOOP_ONCE | EVLOOP_NONBLOCK);
        busy = network_end_pass(&world->network) || store_backlog(world->server.store) > 0;
        store_drain(world->server.store);
    }
}

/* What the player has been sent since the last call for them. */
static const char *heard_by(struct world *world, int player)
{
    char bytes[4096];
    buffer_clear(&world->heard);
    for (ssize_t length; (length = read(world->sockets[player], bytes, sizeof bytes)) > 0;)
        buffer_add_bytes(&world->heard, bytes, (size_t)length);
    return buffer_text(&world->heard);
}

/* Returns the reply, and the events before it. */
static const char *ask(struct world *world, int player, const char *command)
{
    heard_by(world, player);
    assert_true(dprintf(world->sockets[player], "%s\n", command) > 0);
    run_loop(world);
    return heard_by(world, player);
}

/* Returns their snapshots. */
static const char *connect_as(struct world *world, int player)
{
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
    world->sockets[player] = ends[0];
    network_accept(&world->network, ends[1], &(struct sockaddr_storage){.ss_family = AF_INET},
                   NULL);
    char command[32];
    snprintf(command, sizeof command, "RESUME %s", NAMES[player]);
    const char *heard = ask(world, player, command);
    assert_contains(heard, "OK name=");
    return heard;
}

/* Nobody is connected. */
static void start(struct world *world)
{
    struct problem problem;
    world->base = event_base_new();
    world->database = database_open(world->database_path.text, false);
    if (!schema_prepare(world->database, &problem) ||
        !server_open(&world->server, world->base, &world->config, world->database, &problem))
        fail_because("%s", problem.text);
    rooms_add_hook(&world->server.rooms, (struct game_end_hook){make_result_job, world});
    world->network = (struct network){world->base, &world->config.network,
                                      .handlers = dispatch_handlers(&world->server)};
    run_loop(world);
}

static void stop(struct world *world)
{
    server_wind_down(&world->server);
    network_shut_down(&world->network, false);
    server_close(&world->server);
    peer_address_sweep(&world->network.peers, PEER_ADDRESS_END_OF_TIME_MS);
    database_close(world->database);
    event_base_free(world->base);
    for (int player = ANN; player < PLAYER_END; player++) {
        if (world->sockets[player] != 0)
            close(world->sockets[player]);
        world->sockets[player] = 0;
    }
}

static void restart_with_everyone(struct world *world)
{
    stop(world);
    start(world);
    for (int player = ANN; player < PLAYER_END; player++)
        connect_as(world, player);
}

static void world_open(struct world *world)
{
    *world = (struct world){.folder = scratch_make()};
    world->database_path = scratch_write(&world->folder, "fiveline.db", "");
    config_init(&world->config);
    struct database *database = database_open(world->database_path.text, false);
    assert_true(schema_prepare(database, &(struct problem){0}));
    database_run_script(database, "CREATE TABLE results (game INTEGER PRIMARY KEY, owner)");
    for (int player = ANN; player < PLAYER_END; player++) {
        assert_int_equal(players_add_guest(database, NAMES[player], 0), player);
        players_register(database, player, "no password");
        players_add_token(database, player, token_read(NAMES[player]).hash);
    }
    assert_true(database_finish(database, &(struct problem){0}));
    database_close(database);
    start(world);
    for (int player = ANN; player < PLAYER_END; player++)
        connect_as(world, player);
}

static void world_close(struct world *world)
{
    stop(world);
    config_free(&world->config);
    buffer_free(&world->heard);
    scratch_remove(&world->folder);
}

/* As another process would see it. */
static int64_t stored(const struct world *world, const char *query)
{
    struct database *database = database_open(world->database_path.text, true);
    int64_t value = database_scalar(database, query, NULL);
    assert_true(database_finish(database, &(struct problem){0}));
    database_close(database);
    return value;
}

static void assert_endings_stored(const struct world *world, int count)
{
    assert_int_equal(stored(world, "SELECT count(*) FROM games"), count);
    assert_int_equal(stored(world, "SELECT count(*) FROM results WHERE owner = 77"), count);
    assert_int_equal(stored(world, "SELECT sum(games) FROM ratings"), 2 * count);
}

static void on_done(const struct room_request *request, const struct room_result *result)
{
    struct world *world = request->context;
    world->done_count++;
    world->had_room = result->room;
    world->problem = result->problem ? *result->problem : (struct problem){0};
}

static struct room_request seating(struct world *world, int player)
{
    struct lobby_request join = {decide_join, .occupant = {SEAT_HUMAN, .player = player},
                                 .is_account = true};
    snprintf(join.occupant.name, NAME_BYTES, "%s", NAMES[player]);
    return (struct room_request){join, player_by_id(&world->server.sessions.players, player),
                                 on_done, .context = world};
}

static struct room_request nothing(struct world *world)
{
    return (struct room_request){{.kind = decide_nothing}, .done = on_done, .context = world};
}

/* Takes CREATE's keys. Seat 1 is for ann, and seat 2 for bob. */
static void open_room(struct world *world, const char *keys, struct room_request first)
{
    struct room_options options = {{OWNER_SERVER, .id = OWNER_ID},
                                   .reserved = {[1] = ANN, [2] = BOB}};
    struct line line;
    char *text = memory_copy_text(keys);
    assert_true(line_parse_arguments(&line, text, strlen(text), &world->problem));
    assert_true(settings_read(&line, &options.settings, &world->problem));
    free(text);
    room_open(&world->server.rooms, &options, first);
    run_loop(world);
}

static void start_rated_game(struct world *world)
{
    open_room(world, "rated=yes clock=5+3 first=1", seating(world, ANN));
    assert_contains(ask(world, BOB, "JOIN 1"), "START 1");
    assert_contains(ask(world, ANN, "MOVE 1 h8"), "OK");
    assert_contains(ask(world, BOB, "MOVE 1 h9"), "OK");
}

TEST(a_room_of_the_servers_stays_open_with_nobody_in_it)
{
    struct world world;
    world_open(&world);
    open_room(&world, "", nothing(&world));
    assert_int_equal(world.done_count, 1);
    assert_true(world.had_room);
    assert_contains(ask(&world, ANN, "JOIN 1"), "OK lobby=1 seat=1");
    assert_contains(ask(&world, ANN, "ADDAI 1"), "ERR denied :only the lobby's creator");
    assert_contains(ask(&world, ANN, "LEAVE 1"), "OK");
    restart_with_everyone(&world);
    assert_contains(ask(&world, CAT, "LIST"), "LISTED 1 state=waiting");

    assert_contains(ask(&world, ANN, "CREATE"), "OK lobby=2");
    assert_contains(ask(&world, ANN, "LEAVE 2"), "OK");
    assert_contains(ask(&world, BOB, "JOIN 2"), "ERR no-lobby");
    world_close(&world);
}

TEST(reserved_seats_hold_across_a_restart_and_the_servers_game_is_played_once)
{
    struct world world;
    world_open(&world);
    open_room(&world, "", nothing(&world));
    restart_with_everyone(&world);
    assert_contains(ask(&world, CAT, "JOIN 1"),
                    "ERR denied :the free seats in lobby 1 are reserved");
    assert_contains(ask(&world, BOB, "JOIN 1"), "OK lobby=1 seat=2");
    assert_contains(ask(&world, ANN, "JOIN 1 guest=dan"), "ERR denied");
    assert_contains(ask(&world, ANN, "JOIN 1"), "OK lobby=1 seat=1");
    assert_contains(ask(&world, CAT, "JOIN 1"), "ERR full");

    assert_contains(ask(&world, ANN, "RESIGN 1"), "RESULT 77");
    assert_contains(ask(&world, ANN, "ASK 1 rematch"), "ERR denied");
    assert_contains(ask(&world, BOB, "LEAVE 1"), "OK");
    assert_contains(ask(&world, BOB, "JOIN 1"), "ERR denied");
    world_close(&world);
}

TEST(a_reserved_seat_needs_no_code_and_others_are_open_to_anyone)
{
    struct world world;
    world_open(&world);
    open_room(&world, "private=yes", nothing(&world));
    assert_contains(ask(&world, CAT, "WATCH 1"), "is private");
    assert_contains(ask(&world, BOB, "JOIN 1"), "OK lobby=1 seat=2 code=");
    open_room(&world, "players=3", nothing(&world));
    assert_contains(ask(&world, CAT, "JOIN 2"), "OK lobby=2 seat=3");
    world_close(&world);
}

TEST(the_server_seats_players_and_learns_what_became_of_each_request)
{
    struct world world;
    world_open(&world);
    open_room(&world, "first=1", seating(&world, ANN));
    const char *heard = heard_by(&world, ANN);
    assert_contains(heard, "ENTER 1 seats=1");
    assert_lacks(heard, "OK");

    struct room *room = room_by_id(&world.server.rooms, 1);
    room_submit(room, seating(&world, CAT));
    assert_int_equal(world.problem.code, ERROR_DENIED);
    room_submit(room, seating(&world, BOB));
    assert_int_equal(world.done_count, 2);
    run_loop(&world);
    assert_int_equal(world.done_count, 3);
    assert_string_equal(world.problem.text, "");
    assert_contains(heard_by(&world, BOB), "START 1");
    world_close(&world);
}

static void seat_bob_next(const struct room_request *request, const struct room_result *result)
{
    room_submit(result->room, seating(request->context, BOB));
}

TEST(a_callback_may_submit_the_next_request)
{
    struct world world;
    world_open(&world);
    struct room_request first = seating(&world, ANN);
    first.done = seat_bob_next;
    open_room(&world, "", first);
    assert_int_equal(world.done_count, 1);
    assert_contains(heard_by(&world, ANN), "START 1");
    world_close(&world);
}

TEST(a_room_whose_first_request_is_refused_is_not_opened)
{
    struct world world;
    world_open(&world);
    open_room(&world, "", seating(&world, CAT));
    assert_int_equal(world.problem.code, ERROR_DENIED);
    assert_false(world.had_room);
    assert_null(world.server.rooms.by_id);
    assert_int_equal(stored(&world, "SELECT count(*) FROM lobbies"), 0);
    world_close(&world);
}

TEST(a_failed_hook_rolls_the_ending_back_and_the_game_goes_on)
{
    struct world world;
    world_open(&world);
    start_rated_game(&world);
    heard_by(&world, ANN);
    world.mishap = MISHAP_BAD_STATEMENT;
    assert_contains(ask(&world, BOB, "RESIGN 1"), "ERR storage");
    assert_lacks(heard_by(&world, ANN), "END");
    assert_endings_stored(&world, 0);

    world.mishap = MISHAP_NONE;
    assert_contains(ask(&world, ANN, "MOVE 1 a1"), "OK");
    restart_with_everyone(&world);
    const char *heard = ask(&world, BOB, "RESIGN 1");
    assert_contains(strstr(heard, "END 1"), "RATED 1 seat=2");
    assert_contains(strstr(heard, "RATED 1 seat=2"), "RESULT 77\nOK\n");
    restart_with_everyone(&world);
    assert_endings_stored(&world, 1);
    world_close(&world);
}

TEST(a_kill_between_a_hooks_write_and_the_commit_keeps_neither_it_nor_the_ending)
{
    struct world world;
    world_open(&world);
    start_rated_game(&world);
    stop(&world);
    pid_t child = fork();
    if (child == 0) {
        world.mishap = MISHAP_KILLED;
        start(&world);
        connect_as(&world, BOB);
        ask(&world, BOB, "RESIGN 1");
        _exit(EXIT_SUCCESS);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);

    start(&world);
    assert_endings_stored(&world, 0);
    assert_contains(connect_as(&world, BOB), "LOBBY 1 state=playing");
    assert_contains(ask(&world, BOB, "RESIGN 1"), "RESULT 77");
    assert_endings_stored(&world, 1);
    world_close(&world);
}

/* A refused connection rests, so its next line is served by a timer. */
static const char *ask_patiently(struct world *world, int player, const char *command)
{
    for (ask(world, player, command); world->heard.length == 0; heard_by(world, player)) {
        event_base_loop(world->base, EVLOOP_ONCE);
        run_loop(world);
    }
    return world->heard.bytes;
}

TEST(an_address_that_is_out_of_time_can_only_move_and_only_on_its_reserve)
{
    struct world world;
    world_open(&world);
    start_rated_game(&world);
    struct budget *address = &world.network.peers->budget;
    while (budget_check_reserve(address, COST_TIME_US, NULL))
        budget_charge(address, COST_TIME_US, 1000);
    budget_charge(address, COST_TIME_US, -300000);
    assert_contains(ask(&world, CAT, "LIST"), "ERR limit :slow down: commands from your address");
    assert_contains(ask(&world, ANN, "MOVE 1 a1"), "OK");
    budget_charge(address, COST_TIME_US, 10000000);
    assert_contains(ask(&world, BOB, "MOVE 1 a2"), "ERR limit :slow down");
    budget_charge(address, COST_TIME_US, -20000000);
    assert_contains(ask_patiently(&world, CAT, "LIST"), "LISTED 1");
    world_close(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_address_that_is_out_of_time_can_only_move_and_only_on_its_reserve),
        cmocka_unit_test(a_room_of_the_servers_stays_open_with_nobody_in_it),
        cmocka_unit_test(reserved_seats_hold_across_a_restart_and_the_servers_game_is_played_once),
        cmocka_unit_test(a_reserved_seat_needs_no_code_and_others_are_open_to_anyone),
        cmocka_unit_test(the_server_seats_players_and_learns_what_became_of_each_request),
        cmocka_unit_test(a_callback_may_submit_the_next_request),
        cmocka_unit_test(a_room_whose_first_request_is_refused_is_not_opened),
        cmocka_unit_test(a_failed_hook_rolls_the_ending_back_and_the_game_goes_on),
        cmocka_unit_test(
            a_kill_between_a_hooks_write_and_the_commit_keeps_neither_it_nor_the_ending),
    };
    if (sodium_init() < 0)
        return EXIT_FAILURE;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
