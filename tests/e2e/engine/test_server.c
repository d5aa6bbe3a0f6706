#include "common/base/memory.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

static int open_lobby(struct peer *peer, const char *settings, const char *first,
                      const char *second)
{
    int lobby = number_of(peer_must(peer, "CREATE sit=no first=1 %s", settings), "lobby");
    peer_must(peer, "ADDAI %d %s", lobby, first);
    peer_send(peer, "ADDAI %d %s", lobby, second);
    return lobby;
}

static void assert_played_out(struct peer *peer, int lobby)
{
    assert_contains("line full passes", value_of(peer_await(peer, "END %d", lobby), "reason").text);
    peer_must(peer, "LEAVE %d", lobby);
}

TEST(ais_finish_games_under_every_rule_and_opening)
{
    static const char *const GAMES[][3] = {
        {"rule=caro opening=center", "level=10", "level=1"},
        {"rule=standard opening=pro", "level=5", "level=2"},
        {"opening=longpro k=4", "level=6", "level=3"},
        {"opening=swap", "level=4", "level=1"},
        {"opening=swap2", "engine=own", "level=2"},
        {"rule=renju opening=rif", "level=1", "engine=own"},
        {"rule=renju opening=yamaguchi", "level=10", "level=1"},
        {"rule=renju opening=soosyrv8", "level=2", "level=10"},
        {"rule=renju opening=taraguchi10 clock=5+0", "level=10", "level=2"},
        {"size=100", "level=4", "level=1"},
    };
    struct test_server server = server_start(
        ARGV("ai.move_ms=5", "engines.own='" PROGRAM_DIR "/pbrain-fiveline' --level 4"));
    struct peer ann = peer_enter(server.port, "ann");
    for (int i = 0; i < COUNT_OF(GAMES); i++)
        assert_played_out(&ann, open_lobby(&ann, GAMES[i][0], GAMES[i][1], GAMES[i][2]));
    peer_close(&ann);
    server_stop(&server);
}

TEST(an_outside_program_that_misbehaves_loses_and_harms_nothing_else)
{
    static const char *const ENGINES[] = {"engine=crash", "engine=flood", "engine=cheat",
                                          "engine=absent"};
    struct test_server server = server_start(
        ARGV("ai.move_ms=5", "ai.threads=1", "engines.crash='" FAKE_ENGINE "' crash",
             "engines.hang='" FAKE_ENGINE "' hang", "engines.flood='" FAKE_ENGINE "' flood",
             "engines.cheat='" FAKE_ENGINE "' 0,0", "engines.absent=/no/such/program"));
    struct peer bob = peer_enter(server.port, "bob");
    int hung = open_lobby(&bob, "", "engine=hang", "level=1");
    for (int i = 0; i < COUNT_OF(ENGINES); i++) {
        struct peer ann = peer_enter(server.port, ENGINES[i] + strlen("engine="));
        int lobby = open_lobby(&ann, "", ENGINES[i], "level=5");
        assert_contains(peer_await(&ann, "END %d", lobby), "winner=2");
        peer_close(&ann);
    }
    assert_contains(peer_await(&bob, "END %d", hung), "winner=2");
    int lobby = number_of(peer_must(&bob, "CREATE k=4"), "lobby");
    assert_contains(peer_ask(&bob, "ADDAI %d engine=crash", lobby), "only five in a row");
    assert_contains(peer_ask(&bob, "ADDAI %d engine=other", lobby), "ERR bad-option");
    assert_contains(peer_ask(&bob, "ADDAI 999 engine=other"), "ERR bad-option");
    peer_close(&bob);
    server_stop(&server);
}

static void play(struct peer *peer, int lobby, const char *move, const char *answer)
{
    peer_send(peer, "MOVE %d %s", lobby, move);
    peer_await(peer, "MOVE %d", lobby);
    assert_string_equal(value_of(peer_await(peer, "MOVE %d", lobby), "at").text, answer);
}

TEST(a_strict_program_finishes_a_game_with_an_undo_and_a_pass)
{
    static const char *const ENGINES[] = {"strict", "old"};
    struct test_server server = server_start(
        ARGV("engines.strict='" FAKE_ENGINE "'", "engines.old='" FAKE_ENGINE "' no-restart"));
    struct peer ann = peer_enter(server.port, "ann");
    for (int i = 0; i < COUNT_OF(ENGINES); i++) {
        int lobby = number_of(peer_must(&ann, "CREATE rule=renju first=1"), "lobby");
        peer_must(&ann, "ADDAI %d engine=%s", lobby, ENGINES[i]);
        play(&ann, lobby, "h8", "a1");
        play(&ann, lobby, "h9", "b1");
        peer_send(&ann, "ASK %d undo", lobby);
        peer_await(&ann, "UNDO %d ply=2", lobby);
        play(&ann, lobby, "b1", "c1");
        play(&ann, lobby, "pass", "d1");
        play(&ann, lobby, "h9", "e1");
        play(&ann, lobby, "pass", "f1");
        play(&ann, lobby, "h10", "g1");
        assert_contains(peer_await(&ann, "END %d", lobby), "winner=2 reason=line");
    }
    peer_close(&ann);
    server_stop(&server);
}

TEST(a_low_level_plays_on_while_level_10_has_every_worker)
{
    struct test_server server = server_start(ARGV("ai.move_ms=60000", "ai.threads=1"));
    struct peer ann = peer_enter(server.port, "ann");
    struct peer bob = peer_enter(server.port, "bob");
    int slow = open_lobby(&ann, "moves=m9,h8,j7", "level=10", "level=10");
    peer_await(&ann, "TURN %d", slow);
    peer_await(&ann, "OK");
    peer_await(&bob, "END %d", open_lobby(&bob, "size=3", "level=1", "level=1 exact=9"));
    peer_must(&ann, "PING");
    assert_lacks(peer_seen(&ann), "MOVE");
    peer_close(&ann);
    peer_close(&bob);
    server_stop(&server);
}

TEST(a_hint_and_a_review_show_the_forced_win)
{
    struct test_server server = server_start(ARGV("ai.move_ms=200"));
    struct peer ann = peer_enter(server.port, "ann");
    int lobby =
        number_of(peer_must(&ann, "CREATE first=1 moves=a1,h8,a2,h9,a3,h10,a4,h11"), "lobby");
    peer_must(&ann, "ADDAI %d", lobby);
    peer_send(&ann, "HINT %d", lobby);
    assert_contains(peer_await(&ann, "HINT %d", lobby), "at=a5 win=a5");

    peer_send(&ann, "REVIEW moves=a1,h8,a2,h9,a3,h10,a4,h11,o1,h12");
    assert_contains(peer_await(&ann, "JUDGED"), "ply=10 chance=0");
    peer_await(&ann, "JUDGED");
    assert_contains(peer_await(&ann, "JUDGED"), "ply=8 chance=100 at=a5 win=a5 missed=yes");
    assert_contains(peer_await(&ann, "REVIEWED"), "lost=9");
    peer_close(&ann);
    server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ais_finish_games_under_every_rule_and_opening),
        cmocka_unit_test(an_outside_program_that_misbehaves_loses_and_harms_nothing_else),
        cmocka_unit_test(a_strict_program_finishes_a_game_with_an_undo_and_a_pass),
        cmocka_unit_test(a_low_level_plays_on_while_level_10_has_every_worker),
        cmocka_unit_test(a_hint_and_a_review_show_the_forced_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
