/* The test plays a server from the future, whose values the client does not know. */
#include <unistd.h>

#include "tests/e2e/client/player.h"

struct fixture {
    int listener;
    struct process client;
    struct peer link;
};

/* The client watches or joins lobby 1, where ann and bob have begun a game. */
static struct fixture begin(bool plays, const char *settings)
{
    char address[32];
    struct fixture fixture = {.listener = listen_anywhere(address, sizeof address)};
    fixture.client = process_start(ARGV(CLIENT, plays ? "join" : "watch", address, "1"), NULL);
    fixture.link = accept_peer(fixture.listener);
    peer_send(&fixture.link, "WELCOME fiveline protocol=1 server=abc mood=new");
    peer_await(&fixture.link, "HELLO ann");
    peer_send(&fixture.link, "OK name=ann token=secret");
    peer_await(&fixture.link, plays ? "JOIN 1" : "WATCH 1");
    peer_send(&fixture.link,
              "ENTER 1 seats=%s\n"
              "LOBBY 1 state=playing %s\n"
              "SEAT 1 seat=1 kind=human name=ann symbol=X\n"
              "SEAT 1 seat=2 kind=team name=bob symbol=O\n"
              "START 1 game=1 colors=1,2\n"
              "TURN 1 turn=1 ply=0 seat=2 do=move\n"
              "OK lobby=1",
              plays ? "1" : "none", settings);
    return fixture;
}

static void finish(struct fixture *fixture)
{
    if (fixture->client.pid)
        player_kill(&fixture->client);
    peer_close(&fixture->link);
    close(fixture->listener);
}

TEST(an_unknown_rule_is_named_and_has_its_own_board)
{
    struct fixture fixture = begin(true, "rule=pente size=19x19 opening=pie clock=byoyomi");
    player_await(&fixture.client, "pente 19x19, pie, byoyomi");
    peer_send(&fixture.link, "MOVE 1 ply=1 seat=2 color=2 at=s19\nTURN 1 turn=2 seat=1 do=move");
    player_await(&fixture.client, "1. bob played S19");
    peer_send(&fixture.client.input, "r18");
    peer_await(&fixture.link, "MOVE 1 r18 turn=2");
    finish(&fixture);
}

TEST(an_unknown_ending_is_shown_and_ends_the_watching)
{
    struct fixture fixture = begin(false, "rule=freestyle size=15x15");
    player_await(&fixture.client, "bob to move");
    peer_send(&fixture.link, "DANCE 1 step=2\nEND 1 winner=2 reason=capture");
    player_await(&fixture.client, "bob (White) wins: capture.");
    assert_int_equal(process_finish(&fixture.client, NULL), 0);
    fixture.client.pid = 0;
    finish(&fixture);
}

TEST(an_unknown_choice_or_proposal_is_shown_and_can_be_answered)
{
    struct fixture fixture = begin(true, "rule=freestyle size=15x15");
    peer_send(&fixture.link, "TURN 1 turn=2 seat=1 do=choose about=komi options=low,high");
    player_await(&fixture.client, "Your choice: choose komi: low,high.");
    peer_send(&fixture.client.input, "high");
    peer_await(&fixture.link, "CHOOSE 1 high turn=2");
    peer_send(&fixture.link,
              "CHOSE 1 seat=1 about=komi option=high\nOK\nASKED 1 seat=2 what=pause");
    player_await(&fixture.client, "ann chooses komi: high.");
    player_await(&fixture.client, "bob asks for pause.");
    peer_send(&fixture.client.input, "yes");
    peer_await(&fixture.link, "ASK 1 pause");
    finish(&fixture);
}

TEST(a_board_beyond_our_limits_asks_for_a_newer_client)
{
    struct fixture fixture = begin(false, "rule=freestyle size=200x200");
    player_await(&fixture.client, "Gomoku 200x200");
    player_await(&fixture.client, "This board needs a newer fiveline.");
    finish(&fixture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(an_unknown_rule_is_named_and_has_its_own_board),
        HOME_TEST(an_unknown_ending_is_shown_and_ends_the_watching),
        HOME_TEST(an_unknown_choice_or_proposal_is_shown_and_can_be_answered),
        HOME_TEST(a_board_beyond_our_limits_asks_for_a_newer_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
