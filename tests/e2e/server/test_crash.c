/* kill -9. For the long mode, give the number of kills as the argument. */
#include <signal.h>
#include <stdio.h>

#include "common/base/random.h"
#include "common/game/point.h"
#include "tests/e2e/server/match.h"

enum { GAMES = 24, MOVES_PER_ROUND = 12, USUAL_KILLS = 5 };

/* One connection that plays both seats of lobby `id`. */
struct player {
    struct peer peer;
    struct value token;
    int id;
    int ply;
    struct buffer moves_seen;
};

static void keep_moves(const char *lines, struct buffer *moves)
{
    for (const char *move = lines; (move = strstr(move, "MOVE ")); move++)
        buffer_add_bytes(moves, move, strcspn(move, "\n") + 1);
}

static void sit_down(struct player *player, int port, int number)
{
    char name[16];
    snprintf(name, sizeof name, "p%d", number);
    *player = (struct player){.peer = peer_enter(port, name)};
    player->token = value_of(player->peer.line.bytes, "token");
    player->id = number_of(peer_must(&player->peer, "CREATE size=100 k=100"), "lobby");
    peer_must(&player->peer, "JOIN %d guest=friend", player->id);
}

static void send_moves(struct player *player)
{
    buffer_clear(&player->peer.seen);
    for (int ply = player->ply; ply < player->ply + MOVES_PER_ROUND; ply++)
        peer_send(&player->peer, "MOVE %d %s", player->id,
                  point_name(point_at(ply % 100, ply / 100)).text);
}

static void assert_nothing_seen_is_lost(struct player *player, int port)
{
    while (peer_read(&player->peer))
        continue;
    keep_moves(peer_seen(&player->peer), &player->moves_seen);
    resume(&player->peer, port, &player->token);
    struct buffer stored = {0};
    keep_moves(peer_seen(&player->peer), &stored);
    assert_true(stored.length >= player->moves_seen.length);
    assert_memory_equal(buffer_text(&stored), buffer_text(&player->moves_seen),
                        player->moves_seen.length);
    buffer_free(&player->moves_seen);
    player->moves_seen = stored;
    player->ply = number_of(strstr(peer_seen(&player->peer), "TURN "), "ply");
}

static void every_move_that_anyone_saw_survives(void **state)
{
    int kills = *(const int *)*state;
    struct random random = {5};
    struct test_server server = server_start(NULL);
    struct player players[GAMES];
    for (int i = 0; i < GAMES; i++)
        sit_down(&players[i], server.port, i);
    int cut_short = 0;
    for (int kill = 0; kill < kills; kill++) {
        for (int i = 0; i < GAMES; i++)
            send_moves(&players[i]);
        struct player *trigger = &players[random_below(&random, GAMES)];
        for (int replies = 1 + random_below(&random, MOVES_PER_ROUND / 2); replies > 0; replies--)
            peer_await(&trigger->peer, "OK");
        server_halt(&server, SIGKILL);
        server_restart(&server, NULL);
        for (int i = 0; i < GAMES; i++) {
            int ply = players[i].ply;
            assert_nothing_seen_is_lost(&players[i], server.port);
            cut_short += players[i].ply < ply + MOVES_PER_ROUND;
        }
    }
    print_message("%d kills, which caught %d of %d games in mid-flow\n", kills, cut_short,
                  kills * GAMES);
    for (int i = 0; i < GAMES; i++) {
        peer_close(&players[i].peer);
        buffer_free(&players[i].moves_seen);
    }
    server_stop(&server);
}

TEST(a_restart_brings_back_an_opening_a_proposal_and_the_ids)
{
    struct match match;
    match_start(&match, "opening=swap2 private=yes symbol=★");
    peer_send(&match.ann, "MOVE 1 h8\nMOVE 1 h9\nMOVE 1 a1");
    peer_await(&match.bob, "TURN 1 turn=4");
    peer_must(&match.bob, "CHOOSE 1 extend");
    peer_must(&match.bob, "ASK 1 draw");
    peer_must(&match.bob, "CREATE");
    peer_must(&match.bob, "LEAVE 2");
    resume(&match.bob, match.server.port, &match.bob_token);
    struct buffer before = {0};
    buffer_add(&before, peer_seen(&match.bob));

    match_crash(&match);
    assert_string_equal(peer_seen(&match.bob), before.bytes);
    assert_contains(peer_seen(&match.ann), "name=bob symbol=O away=yes");
    assert_contains(peer_must(&match.bob, "CREATE"), "OK lobby=3 ");
    peer_must(&match.bob, "ADDAI 3");
    assert_contains(peer_seen(&match.bob), "START 3 game=2 ");
    peer_must(&match.ann, "ASK 1 draw");
    assert_contains(peer_seen(&match.ann), "END 1 winner=none reason=agreed");
    buffer_free(&before);
    match_stop(&match);
}

TEST(downtime_is_charged_to_nobody)
{
    struct match match;
    match_start(&match, "clock=5+3");
    match_play(&match, "h8 h9 i8");
    int ann_left_ms = number_of(peer_seen(&match.bob), "clocks");
    server_halt(&match.server, SIGKILL);
    server_restart(&match.server, NULL);
    struct peer cat = peer_enter(match.server.port, "cat");
    peer_must(&cat, "WATCH 1");
    char clocks[64];
    snprintf(clocks, sizeof clocks, "clocks=%d,300000 ticking=no\n", ann_left_ms);
    assert_contains(peer_seen(&cat), clocks);
    peer_close(&cat);
    match_stop(&match);
}

TEST(ais_carry_on_by_themselves)
{
    struct match match;
    match_enter(&match, ARGV("ai.pace_ms=600000"));
    peer_must(&match.ann, "CREATE size=3 sit=no");
    peer_must(&match.ann, "ADDAI 1 level=1 exact=9");
    peer_must(&match.ann, "ADDAI 1 level=1 exact=9");
    match_crash(&match);
    if (!strstr(peer_seen(&match.ann), "END 1"))
        peer_await(&match.ann, "END 1");
    assert_contains(peer_seen(&match.ann), "END 1 winner=none reason=full");
    match_stop(&match);
}

int main(int argc, char **argv)
{
    int kills = argc > 1 ? (int)strtol(argv[1], NULL, 10) : USUAL_KILLS;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_move_that_anyone_saw_survives, &kills),
        cmocka_unit_test(a_restart_brings_back_an_opening_a_proposal_and_the_ids),
        cmocka_unit_test(downtime_is_charged_to_nobody),
        cmocka_unit_test(ais_carry_on_by_themselves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
