#include <event2/event.h>
#include <stdio.h>
#include <unistd.h>

#include "common/sys/now.h"
#include "server/store/bans.h"
#include "server/store/history.h"
#include "server/store/lobbies.h"
#include "server/store/players.h"
#include "server/store/ratings.h"
#include "server/store/schema.h"
#include "server/store/store.h"
#include "tests/support/test.h"

static struct database *fresh_database(void)
{
    struct database *database = database_open(":memory:", false);
    assert_true(schema_prepare(database, &(struct problem){0}));
    return database;
}

static void close_unfailed(struct database *database)
{
    struct problem problem;
    if (!database_finish(database, &problem))
        fail_because("%s", problem.text);
    database_close(database);
}

static void count_entry(void *count, struct lobby_row *row)
{
    assert_int_equal(row->lobby_id, 1);
    if (strcmp(row->text, "kept") == 0)
        assert_true(lobbies_check_row(row, (*(int *)count)++));
}

TEST(the_journal_holds_little_more_than_the_open_lobbies)
{
    enum { LOBBIES = 200, ENTRIES = 10 };
    struct database *database = fresh_database();
    lobbies_open(database, 1, "open");
    for (int lobby = 2; lobby < 2 + LOBBIES; lobby++) {
        lobbies_append(database, 1, "kept", lobby - 2);
        lobbies_open(database, lobby, "brief");
        for (int i = 0; i < ENTRIES; i++)
            lobbies_append(database, lobby, "gone", i);
        lobbies_close(database, lobby, ENTRIES);
    }
    int kept = 0;
    lobbies_read(database, count_entry, count_entry, &kept);
    assert_int_equal(kept, LOBBIES);
    assert_in_range(database_scalar(database, "SELECT count(*) FROM journal", NULL), LOBBIES,
                    2 * LOBBIES);
    close_unfailed(database);
}

TEST(a_lobby_s_earlier_games_are_neither_read_nor_kept)
{
    enum { GAMES = 100, ENTRIES = 10 };
    struct database *database = fresh_database();
    lobbies_open(database, 1, "open");
    for (int game = 0; game < GAMES; game++) {
        lobbies_start_afresh(database, 1, "kept", ENTRIES);
        for (int i = 1; i < ENTRIES; i++)
            lobbies_append(database, 1, "kept", i);
    }
    int kept = 0;
    lobbies_read(database, count_entry, count_entry, &kept);
    assert_int_equal(kept, ENTRIES);
    assert_in_range(database_scalar(database, "SELECT count(*) FROM journal", NULL), ENTRIES,
                    2 * ENTRIES);
    close_unfailed(database);
}

struct guest_job {
    struct store_job job;
    const char *sql; /* run after adding a guest */
    int gate;        /* if not 0, read first */
};

static void add_guest_and_run(struct store_job *store_job, struct database *database)
{
    struct guest_job *job = (struct guest_job *)store_job;
    if (job->gate != 0 && read(job->gate, &(char){0}, 1) == 1)
        job->gate = 0;
    players_add_guest(database, "guest", 0);
    database_run(database, job->sql, NULL);
}

static void ignore(struct job *job)
{
    (void)job;
}

TEST(a_failed_job_is_undone_and_the_rest_of_its_batch_is_stored_once)
{
    enum { JOBS = 9 };
    struct event_base *base = event_base_new();
    struct database *database = fresh_database();
    struct store *store = store_start(base, database);
    /* The first job holds the thread, so that the others gather into one batch. */
    int gate[2];
    assert_int_equal(pipe(gate), 0);
    struct guest_job jobs[JOBS];
    for (int i = 0; i < JOBS; i++) {
        jobs[i] = (struct guest_job){{{.done = ignore}, add_guest_and_run, .writes = true},
                                     i % 3 == 2 ? "UPDATE server SET id = NULL" : "SELECT 1",
                                     i == 0 ? gate[0] : 0};
        store_submit(store, &jobs[i].job);
    }
    assert_int_equal(write(gate[1], "", 1), 1);
    store_stop(store);
    for (int i = 0; i < JOBS; i++)
        assert_int_equal(jobs[i].job.fault, i % 3 == 2 ? FAULT_STATEMENT : FAULT_NONE);
    assert_int_equal(database_scalar(database, "SELECT count(*) FROM players", NULL), 6);
    close(gate[0]);
    close(gate[1]);
    close_unfailed(database);
    event_base_free(base);
}

TEST(idle_guests_expire_with_their_tokens_and_accounts_do_not)
{
    struct database *database = fresh_database();
    struct stored_player found;
    int64_t idle = players_add_guest(database, "idle", 10);
    int64_t back = players_add_guest(database, "back", 10);
    int64_t account = players_add_guest(database, "kept", 10);
    players_add_token(database, idle, "token");
    players_note_seen(database, back, 30);
    assert_true(players_register(database, account, "hash"));
    assert_false(players_register(database, players_add_guest(database, "KEPT", 10), "hash"));
    players_expire_guests(database, 20);
    assert_int_equal(database_scalar(database, "SELECT count(*) FROM tokens", NULL), 0);
    assert_false(players_find_by_id(database, idle, &found));
    assert_true(players_find_by_id(database, back, &found));
    assert_true(players_find_account(database, "Kept", &found));
    assert_true(players_add_guest(database, "new", 40) > account + 1);
    close_unfailed(database);
}

static bool keeps_out(struct database *database, const char *name, const char *address, int64_t now)
{
    return bans_find(database, BAN_ENTRY, name, address, now, &(struct ban){0});
}

TEST(a_ban_covers_its_name_and_address_until_it_ends)
{
    struct database *database = fresh_database();
    bans_add(database, &(struct ban){.name = "eve", "192.0.2.1", "", 50}, 0);
    bans_add(database, &(struct ban){.name = "eve", "", "made longer while she is away", 100}, 10);
    bans_add(database, &(struct ban){.name = "mal", "", "", 100}, 0);
    bans_add(database, &(struct ban){.kind = BAN_CHAT, "other", "", "", 100}, 0);
    assert_true(keeps_out(database, "EVE", "", 99));
    assert_true(keeps_out(database, "other", "192.0.2.1", 99));
    assert_false(keeps_out(database, "other", "", 99));
    assert_false(keeps_out(database, "eve", "192.0.2.1", 100));
    close_unfailed(database);
}

static void assert_rated(const struct rating_row *row, const char *name, int rating, int deviation)
{
    assert_string_equal(row->name, name);
    assert_int_equal(row->rating, rating);
    assert_int_equal(row->deviation, deviation);
    assert_int_equal(row->games, 1);
}

TEST(the_leaderboard_is_paged_by_rank_and_shows_idleness)
{
    struct database *database = fresh_database();
    struct rating_page page;
    for (int i = 0; i < LEADERBOARD_PAGE; i++) {
        struct rating_change game[2] = {
            {.player = players_add_guest(database, "won", 0), .score = 1},
            {.player = players_add_guest(database, "lost", 0)}};
        ratings_apply(database, game[0].player, RULE_RENJU, game, 0);
    }
    ratings_read_leaderboard(database, RULE_RENJU, false, 0, 0, &page);
    assert_int_equal(page.next, LEADERBOARD_PAGE);
    assert_rated(&page.rows[LEADERBOARD_PAGE - 1], "won", 1662, 290);
    ratings_read_leaderboard(database, RULE_RENJU, false, page.next, 365 * DAY_SECONDS, &page);
    assert_int_equal(page.next, 0);
    assert_rated(&page.rows[0], "lost", 1338, 304);
    ratings_read_leaderboard(database, RULE_CARO, false, 0, 0, &page);
    assert_int_equal(page.count, 0);
    close_unfailed(database);
}

/* The ids on each page, with a bar between pages. */
static void assert_history(struct database *database, int player, int viewer, const char *expected)
{
    struct buffer ids = {0};
    struct history_page page = {.next = INT64_MAX};
    while (page.next != 0) {
        history_read_page(database, player, viewer, page.next, &page);
        for (int i = 0; i < page.count; i++)
            buffer_printf(&ids, "%d ", (int)page.rows[i].game);
        buffer_add(&ids, page.next ? "| " : "");
    }
    assert_string_equal(ids.bytes, expected);
    buffer_free(&ids);
}

TEST(a_history_shows_public_games_and_the_private_ones_that_the_viewer_shared)
{
    struct database *database = fresh_database();
    struct finished_game game = {.summary.bytes = "", .record.bytes = ""};
    /* Player 1 meets 2 in public, 3 in private, and both 2 and 3 in private, in turn. */
    for (game.id = 1; game.id <= 33; game.id++) {
        game.is_private = game.id % 3 != 1;
        game.players[1] = game.id % 3 == 2 ? 0 : 2;
        game.players[2] = 1;
        game.players[3] = game.is_private ? 3 : 0;
        history_add(database, &game);
    }
    const char *public_games = "31 28 25 22 19 16 13 10 7 4 1 ";
    const char *games_of_2 = "33 31 30 28 27 25 24 22 21 19 18 16 15 13 12 10 9 7 6 4 | 3 1 ";
    assert_history(database, 1, 9, public_games);
    assert_history(database, 1, 2, games_of_2);
    assert_history(database, 2, 2, games_of_2);
    assert_history(database, 3, 2, "33 30 27 24 21 18 15 12 9 6 3 ");
    assert_history(database, 3, 9, "");

    database_run(database, "DELETE FROM participants WHERE player = 2", NULL);
    assert_history(database, 1, 2, public_games);
    assert_history(database, 2, 1, "");
    close_unfailed(database);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_history_shows_public_games_and_the_private_ones_that_the_viewer_shared),
        cmocka_unit_test(the_journal_holds_little_more_than_the_open_lobbies),
        cmocka_unit_test(a_lobby_s_earlier_games_are_neither_read_nor_kept),
        cmocka_unit_test(a_failed_job_is_undone_and_the_rest_of_its_batch_is_stored_once),
        cmocka_unit_test(idle_guests_expire_with_their_tokens_and_accounts_do_not),
        cmocka_unit_test(a_ban_covers_its_name_and_address_until_it_ends),
        cmocka_unit_test(the_leaderboard_is_paged_by_rank_and_shows_idleness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
