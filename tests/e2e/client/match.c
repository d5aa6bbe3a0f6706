#include "tests/e2e/client/match.h"

struct match match_prepare(const char *name)
{
    struct match match = {.server = server_start(NULL)};
    match.bob = peer_enter(match.server.port, name);
    return match;
}

void match_run(struct match *match, const char *mode, const char *part)
{
    match->ann = viewer_start(ARGV(CLIENT, mode, "--server", match->server.address), ROWS, COLUMNS);
    viewer_await(&match->ann, part);
}

struct match match_start(const char *name, const char *options)
{
    struct match match = match_prepare(name);
    peer_must(&match.bob, "CREATE first=2 %s", options);
    match.ann = viewer_start(ARGV(CLIENT, "join", match.server.address, "--bell"), ROWS, COLUMNS);
    viewer_await(&match.ann, "Your move");
    return match;
}

void match_stop(struct match *match)
{
    viewer_quit(&match->ann);
    peer_close(&match->bob);
    server_stop(&match->server);
}
