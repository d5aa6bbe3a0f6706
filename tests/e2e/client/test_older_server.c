/* The test plays the first release's server, in its own words. */
#include <unistd.h>

#include "tests/e2e/client/player.h"

TEST(whatever_a_released_server_lacks_is_named)
{
    static const struct {
        const char *typed;
        const char *sent;
        const char *refusal;
        const char *said;
    } STEPS[] = {
        {"/seek", "SEEK", "unknown-command :HELP lists the commands; there is no SEEK",
         "pair players"},
        {"/challenge bob", "CREATE invite=bob",
         "bad-option :unknown key (the keys are rule): invite", "pass on a challenge"},
        {"/tell bob hi", "TELL bob :hi",
         "unknown-command :HELP lists the commands; there is no TELL", "pass on a message"},
        {"/top bots", "TOP rule=freestyle bots=yes",
         "bad-option :unknown key (the keys are rule after): bots", "rank bots"},
        {"/learn", "LESSON", "unknown-command :HELP lists the commands; there is no LESSON",
         "give lessons and puzzles"},
        {"/tournament", "TOURNAMENT list",
         "unknown-command :HELP lists the commands; there is no TOURNAMENT", "hold tournaments"},
        {"/tournament join 1", "TOURNAMENT watch 1",
         "unknown-command :HELP lists the commands; there is no TOURNAMENT", "hold tournaments"},
        {"/analyse", "ANALYSE rule=freestyle size=15x15 k=5 ms=500 lines=3",
         "unknown-command :HELP lists the commands; there is no ANALYSE", "analyse positions"},
        {"/turn white\n/play", "CREATE rule=freestyle size=15x15 k=5 players=2 first=2 turn=white",
         "bad-option :unknown key (the keys are rule): turn", "start a game from a diagram"},
    };
    char address[32];
    int listener = listen_anywhere(address, sizeof address);
    struct process client = process_start(ARGV(CLIENT, "--server", address), NULL);
    struct peer link = accept_peer(listener);
    peer_send(&link, "WELCOME fiveline protocol=1 server=abc");
    peer_await(&link, "HELLO");
    peer_send(&link, "OK name=ann token=secret");
    peer_await(&link, "LIST");
    peer_send(&link, "OK");
    for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; i++) {
        peer_send(&client.input, "%s", STEPS[i].typed);
        assert_string_equal(peer_read(&link), STEPS[i].sent);
        peer_send(&link, "ERR %s", STEPS[i].refusal);
        assert_contains(player_await(&client, "Sorry, this server is too old to"), STEPS[i].said);
    }
    player_kill(&client);
    peer_close(&link);
    close(listener);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(whatever_a_released_server_lacks_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
