/* The game in docs/protocol.md is played against the real server, line by line. */
#include "tests/e2e/server/match.h"

TEST(the_documented_game_goes_as_written)
{
    struct test_server server = server_start(NULL);
    struct peer peer = peer_connect(server.port);
    assert_true(peer_replay(&peer, SOURCE_DIR "/docs/protocol.md") > 10);
    peer_close(&peer);
    server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_documented_game_goes_as_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
