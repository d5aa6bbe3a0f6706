#include <signal.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "server/store/database.h"
#include "tests/e2e/server/match.h"

enum { MAX_CLUB = 10 };

static const char *const NAMES[MAX_CLUB] = {"org", "ann", "bob", "cat", "dan",
                                            "eve", "fay", "gus", "hal", "ivy"};

/* An organiser, at index 0, and some players. */
struct club {
    struct test_server server;
    const char *const *settings;
    int count;
    struct peer peers[MAX_CLUB];
    struct value tokens[MAX_CLUB];
};

static struct peer *member(struct club *club, const char *name)
{
    for (int i = 0; i < club->count; i++)
        if (strcmp(NAMES[i], name) == 0)
            return &club->peers[i];
    fail_because("%s is not in the club", name);
}

static struct peer *club_open(struct club *club, int players, const char *const *settings)
{
    *club = (struct club){server_start(settings), settings, .count = players + 1};
    for (int i = 0; i < club->count; i++) {
        club->peers[i] = peer_enter(club->server.port, NAMES[i]);
        club->tokens[i] = value_of(club->peers[i].line.bytes, "token");
    }
    return &club->peers[0];
}

static void enter_all(struct club *club, int players)
{
    for (int i = 1; i <= players; i++)
        peer_must(&club->peers[i], "TOURNAMENT join 1");
}

static void club_crash(struct club *club)
{
    server_halt(&club->server, SIGKILL);
    server_restart(&club->server, club->settings);
    for (int i = 0; i < club->count; i++)
        resume(&club->peers[i], club->server.port, &club->tokens[i]);
}

static void club_close(struct club *club)
{
    for (int i = 0; i < club->count; i++)
        peer_close(&club->peers[i]);
    server_stop(&club->server);
}

static const char *rows_of(struct peer *peer, const char *command)
{
    peer_must(peer, "TOURNAMENT %s", command);
    return peer_seen(peer);
}

static int count_of(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

/* Reads the tournament's news until some has that in it. */
static void await_news(struct peer *peer, const char *part)
{
    if (!strstr(rows_of(peer, "watch 1"), part))
        while (!strstr(peer_await(peer, "TOURNAMENT 1"), part))
            continue;
}

struct table {
    int lobby;
    struct peer *opener;
    struct peer *second;
};

/* The first game that is running. False if none is. */
static bool find_table(struct club *club, struct table *table)
{
    /* The list is read on the store's thread, so it comes after any lobbies that a start opens. */
    rows_of(&club->peers[0], "list");
    const char *row = strstr(rows_of(&club->peers[0], "games 1"), "results=playing");
    if (!row)
        return false;
    while (row[-1] != '\n' && strncmp(row, " names=", strlen(" names=")) != 0)
        row--;
    struct value names = value_of(row, "names");
    char *second = names.text;
    table->lobby = number_of(row, "lobby");
    table->opener = member(club, strsep(&second, ","));
    table->second = member(club, second);
    return true;
}

/* Each makes a move, and the second resigns. */
static void play(const struct table *table)
{
    peer_must(table->opener, "MOVE %d h8", table->lobby);
    peer_must(table->second, "MOVE %d h9", table->lobby);
    peer_must(table->second, "RESIGN %d", table->lobby);
}

static int play_round(struct club *club)
{
    int games = 0;
    for (struct table table; find_table(club, &table); games++)
        play(&table);
    return games;
}

static double sum_of_points(const char *standings)
{
    double sum = 0;
    for (; (standings = strstr(standings, " points=")); standings++)
        sum += strtod(value_of(standings, "points").text, NULL);
    return sum;
}

TEST(nine_play_a_swiss_though_the_server_is_killed_in_a_round_and_between_rounds)
{
    struct club club;
    struct table table;
    struct peer *org = club_open(&club, 9, NULL);
    assert_string_equal(
        peer_ask(org,
                 "TOURNAMENT create system=swiss rounds=4 pause=manual clock=5+3 :Club ]night"),
        "OK tournament=1");
    enter_all(&club, 9);
    assert_string_equal(peer_ask(org, "TOURNAMENT standings 1"), "OK state=waiting round=0");
    peer_must(org, "TOURNAMENT start 1");
    assert_contains(peer_await(member(&club, "ann"), "ENTER"), "seats=1");
    assert_contains(peer_read(member(&club, "ann")), "tournament=1 round=1");

    assert_true(find_table(&club, &table));
    play(&table);
    assert_true(find_table(&club, &table));
    peer_must(table.opener, "MOVE %d a1", table.lobby);
    club_crash(&club);
    assert_contains(peer_seen(table.second), "at=a1");
    assert_error(peer_ask(org, "TOURNAMENT start 1"), "illegal");
    peer_must(table.opener, "RESIGN %d", table.lobby);
    assert_int_equal(play_round(&club), 2);

    for (int round = 2; round <= 4; round++) {
        /* Killed between rounds, and then at some point of the pairing. */
        club_crash(&club);
        peer_send(org, "TOURNAMENT start 1 round=%d", round);
        if (round == 3)
            peer_await(org, "OK");
        club_crash(&club);
        peer_ask(org, "TOURNAMENT start 1 round=%d", round);
        assert_int_equal(play_round(&club), 4);
    }
    club_crash(&club);
    assert_string_equal(peer_ask(org, "TOURNAMENT standings 1"), "OK state=over round=4");
    assert_int_equal(count_of(peer_seen(org), "STANDING 1 rank="), 9);
    assert_true(sum_of_points(peer_seen(org)) == 4 * 5);
    assert_int_equal(count_of(rows_of(org, "games 1"), " game="), 16);
    assert_error(peer_ask(org, "GAME 17"), "not-found");
    assert_int_equal(count_of(rows_of(org, "export 1 format=sgf"), "EV[Club \\]night]"), 16);
    assert_int_equal(count_of(peer_seen(org), "RO[4]"), 4);
    assert_int_equal(count_of(rows_of(org, "export 1 format=trf"), "TEXT :001 "), 9);
    assert_int_equal(count_of(rows_of(org, "export 1 format=csv"), "TEXT :"), 10);
    assert_contains(rows_of(org, "list"), "TOURNAMENT 1 state=over system=swiss round=4");
    club_close(&club);
}

static struct database *open_data(const struct club *club)
{
    return database_open(path_join(&club->server.folder, "data/fiveline.db").text, false);
}

TEST(a_round_whose_lobbies_were_not_stored_gets_them_at_the_next_start)
{
    struct club club;
    struct peer *org = club_open(&club, 4, NULL);
    peer_must(org, "TOURNAMENT create rounds=1 clock=5+3");
    enter_all(&club, 4);
    peer_must(org, "TOURNAMENT start 1");
    peer_await(member(&club, "bob"), "TURN");
    server_halt(&club.server, SIGTERM);
    struct database *database = open_data(&club);
    database_adopt(database);
    assert_int_equal(database_run(database, "DELETE FROM lobbies WHERE id = 2", NULL), 1);
    database_close(database);
    server_restart(&club.server, NULL);
    club_crash(&club);
    assert_int_equal(play_round(&club), 2);
    assert_string_equal(peer_ask(org, "TOURNAMENT standings 1"), "OK state=over round=1");
    club_close(&club);
}

TEST(ais_play_a_round_robin_on_a_timer_and_their_lobbies_close)
{
    struct club club;
    struct peer *org = club_open(&club, 0, NULL);
    peer_must(org, "TOURNAMENT create system=roundrobin pause=0 size=3 clock=1+0");
    for (int i = 0; i < 3; i++)
        peer_must(org, "TOURNAMENT addai 1 level=1");
    peer_must(org, "TOURNAMENT start 1");
    await_news(org, "state=over");
    assert_true(sum_of_points(rows_of(org, "standings 1")) == 3);
    assert_contains(peer_seen(org), "name=ai-1c");
    peer_must(org, "LIST");
    assert_lacks(peer_seen(org), "LISTED");
    club_close(&club);
}

TEST(whoever_does_not_show_forfeits_and_is_withdrawn_and_may_come_back)
{
    struct club club;
    struct peer *org = club_open(&club, 6, ARGV("games.first_move_seconds=1"));
    peer_must(org, "TOURNAMENT create rounds=3 pause=manual clock=5+3");
    enter_all(&club, 4);
    /* ann is to open against cat, and dan against bob. */
    for (int i = 1; i <= 4; i += 1 + (i == 2)) {
        peer_must(&club.peers[i], "QUIT");
        assert_null(peer_read(&club.peers[i]));
    }
    struct peer thief = peer_connect(club.server.port);
    assert_error(peer_ask(&thief, "HELLO ann"), "name-taken");
    peer_close(&thief);
    peer_must(org, "TOURNAMENT start 1");
    peer_must(member(&club, "eve"), "TOURNAMENT join 1");
    assert_contains(peer_await(member(&club, "cat"), "END"), "winner=2 reason=abandoned");
    await_news(org, "entrants=5 rule=");
    assert_contains(rows_of(org, "games 1"), "names=ann,cat results=forfeit,walkover");
    assert_contains(peer_seen(org), "names=dan,bob results=forfeit,forfeit");
    assert_int_equal(count_of(rows_of(org, "standings 1"), "withdrawn=yes"), 3);
    assert_contains(peer_seen(org), "name=eve points=0.5");

    resume(member(&club, "ann"), club.server.port, &club.tokens[1]);
    peer_must(member(&club, "ann"), "TOURNAMENT join 1");
    peer_must(org, "TOURNAMENT start 1");
    assert_contains(rows_of(org, "games 1 round=2"), "results=playing");
    assert_int_equal(count_of(rows_of(org, "standings 1"), "withdrawn=yes"), 2);
    assert_error(peer_ask(member(&club, "fay"), "TOURNAMENT join 1"), "denied");
    club_close(&club);
}

TEST(the_second_player_has_no_longer_than_the_opener_and_is_warned)
{
    struct club club;
    struct peer *org = club_open(&club, 2, ARGV("games.first_move_seconds=1"));
    peer_must(org, "TOURNAMENT create clock=30+0");
    enter_all(&club, 2);
    peer_must(org, "TOURNAMENT start 1");
    peer_must(member(&club, "ann"), "MOVE 1 h8");
    peer_await(member(&club, "bob"), "SAID 1 name=ai-referee :bob must move within 0.25 s");
    peer_await(member(&club, "bob"), "END");
    assert_contains(rows_of(org, "games 1"), "results=walkover,forfeit");
    club_close(&club);
}

TEST(a_tournament_game_has_no_undo_hint_abort_or_rematch)
{
    struct club club;
    struct table table;
    struct peer *org = club_open(&club, 2, NULL);
    peer_must(org, "TOURNAMENT create clock=5+3");
    enter_all(&club, 2);
    peer_must(org, "TOURNAMENT start 1");
    assert_true(find_table(&club, &table));
    assert_error(peer_ask(table.opener, "ABORT 1"), "denied");
    assert_error(peer_ask(table.opener, "HINT 1"), "denied");
    peer_must(table.opener, "MOVE 1 h8");
    assert_error(peer_ask(table.opener, "ASK 1 undo"), "denied");
    assert_error(peer_ask(table.second, "REVIEW moves=h8"), "denied");
    peer_must(table.opener, "ASK 1 draw");
    peer_must(table.second, "ASK 1 draw");
    assert_error(peer_ask(table.opener, "ASK 1 rematch"), "denied");
    await_news(org, " wait=");
    peer_must(org, "TOURNAMENT start 1");
    assert_string_equal(peer_ask(org, "TOURNAMENT standings 1"), "OK state=over round=1");
    assert_int_equal(count_of(peer_seen(org), "points=0.5 buchholz=0.5 berger=0.25"), 2);
    club_close(&club);
}

TEST(the_organiser_speaks_removes_and_corrects_in_public)
{
    struct club club;
    struct peer *org = club_open(&club, 3, NULL);
    struct peer *ann = member(&club, "ann"), *bob = member(&club, "bob"),
                *cat = member(&club, "cat");
    peer_must(org, "TOURNAMENT create rounds=1 clock=5+3");
    enter_all(&club, 2);
    peer_must(cat, "TOURNAMENT watch 1");
    peer_must(bob, "MUTE org");
    assert_error(peer_ask(ann, "TOURNAMENT say 1 :hello"), "denied");
    assert_error(peer_ask(ann, "TOURNAMENT remove 1 name=bob"), "denied");
    peer_must(org, "TOURNAMENT say 1 :Tea is served");
    assert_string_equal(peer_await(cat, "TOLD"), "TOLD name=org tournament=1 :Tea is served");

    peer_must(org, "TOURNAMENT start 1");
    peer_must(org, "TOURNAMENT remove 1 name=ann");
    assert_contains(peer_await(bob, "TOLD"), ":org has removed ann");
    await_news(org, "state=over");
    club_crash(&club);
    peer_must(org, "TOURNAMENT correct 1 name=bob result=draw");
    assert_contains(peer_await(bob, "TOLD"), "corrected bob's result in round 1 to a draw");
    club_crash(&club);
    assert_contains(rows_of(cat, "games 1"), "results=draw,draw was=forfeit,walkover");
    club_close(&club);
}

TEST(a_private_tournament_and_its_games_need_its_code)
{
    struct club club;
    struct peer *org = club_open(&club, 3, NULL);
    struct peer *cat = member(&club, "cat");
    struct value code = value_of(peer_must(org, "TOURNAMENT create private=yes clock=5+3"), "code");
    assert_lacks(rows_of(cat, "list"), "TOURNAMENT");
    assert_error(peer_ask(cat, "TOURNAMENT join 1"), "denied");
    assert_error(peer_ask(cat, "TOURNAMENT standings 1 code=222222"), "denied");
    for (int i = 1; i <= 2; i++)
        peer_must(&club.peers[i], "TOURNAMENT join 1 code=%s", code.text);
    peer_must(org, "TOURNAMENT start 1");
    peer_await(member(&club, "ann"), "TURN");
    assert_error(peer_ask(cat, "WATCH 1"), "denied");
    peer_must(cat, "WATCH 1 code=%s", code.text);
    play_round(&club);
    assert_contains(rows_of(org, "export 1 format=sgf"), "PB[ann]");
    club_close(&club);
}

TEST(bad_options_say_why_and_tournaments_are_limited)
{
    static const char *const MISTAKES[][2] = {
        {"create", "needs a clock"},
        {"create clock=5+3 players=3", "between two players"},
        {"create clock=5+3 system=knockout", "swiss or roundrobin"},
        {"create clock=5+3 rounds=0", "1 to 63"},
        {"create clock=5+3 system=roundrobin rounds=3", "takes no rounds"},
        {"create clock=5+3 pause=soon", "pause is manual, or"},
        {"create clock=5+3 first=1", "first"},
        {"dance", "followed by create, list"},
        {"join", "write it as: TOURNAMENT join N"},
        {"join 7", "no tournament 7"},
        {"export 1 format=pdf", "csv, trf or sgf"},
    };
    struct club club;
    struct peer *org =
        club_open(&club, 2, ARGV("limits.tournaments=1", "limits.all_tournaments=2"));
    struct peer *ann = member(&club, "ann"), *bob = member(&club, "bob");
    for (int i = 0; i < COUNT_OF(MISTAKES); i++)
        assert_contains(peer_ask(org, "TOURNAMENT %s", MISTAKES[i][0]), MISTAKES[i][1]);
    peer_must(org, "TOURNAMENT create clock=5+3");
    assert_error(peer_ask(org, "TOURNAMENT create clock=5+3"), "limit");
    peer_must(ann, "TOURNAMENT create clock=5+3 rated=yes");
    assert_error(peer_ask(bob, "TOURNAMENT create clock=5+3"), "limit");
    assert_contains(peer_ask(bob, "TOURNAMENT join 2"), "needs an account");
    peer_must(bob, "TOURNAMENT join 1");
    assert_error(peer_ask(bob, "TOURNAMENT join 2"), "limit");
    peer_must(org, "TOURNAMENT end 1");
    await_news(org, "state=over");
    club_crash(&club);
    peer_must(bob, "TOURNAMENT create clock=5+3");
    club_close(&club);
}

TEST(a_deleted_account_is_named_in_no_tournament)
{
    struct club club;
    struct peer *org = club_open(&club, 3, NULL);
    struct peer *ann = member(&club, "ann");
    peer_must(ann, "REGISTER :secret");
    peer_must(ann, "TOURNAMENT create pause=manual clock=5+3 :Ann's cup");
    peer_must(&club.peers[2], "TOURNAMENT join 1");
    peer_must(&club.peers[3], "TOURNAMENT join 1");
    peer_must(ann, "TOURNAMENT join 1");
    peer_must(ann, "TOURNAMENT start 1");
    assert_contains(peer_ask(ann, "UNREGISTER :secret"), "still in a tournament");
    peer_must(ann, "TOURNAMENT leave 1");
    peer_must(ann, "UNREGISTER :secret");
    for (int run = 0; run < 2; run++) {
        assert_lacks(rows_of(org, "list"), "Ann");
        assert_lacks(peer_seen(org), "=ann");
        assert_lacks(rows_of(org, "export 1 format=trf"), "nn");
        assert_contains(rows_of(org, "standings 1"), "name=(anonymous) points=1");
        server_halt(&club.server, SIGTERM);
        server_restart(&club.server, NULL);
        resume(org, club.server.port, &club.tokens[0]);
    }
    club_close(&club);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            nine_play_a_swiss_though_the_server_is_killed_in_a_round_and_between_rounds),
        cmocka_unit_test(a_round_whose_lobbies_were_not_stored_gets_them_at_the_next_start),
        cmocka_unit_test(ais_play_a_round_robin_on_a_timer_and_their_lobbies_close),
        cmocka_unit_test(whoever_does_not_show_forfeits_and_is_withdrawn_and_may_come_back),
        cmocka_unit_test(the_second_player_has_no_longer_than_the_opener_and_is_warned),
        cmocka_unit_test(a_tournament_game_has_no_undo_hint_abort_or_rematch),
        cmocka_unit_test(the_organiser_speaks_removes_and_corrects_in_public),
        cmocka_unit_test(a_private_tournament_and_its_games_need_its_code),
        cmocka_unit_test(bad_options_say_why_and_tournaments_are_limited),
        cmocka_unit_test(a_deleted_account_is_named_in_no_tournament),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
