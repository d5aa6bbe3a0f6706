/* A disk that stalls, fails or fills. */
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/sys/now.h"
#include "tests/e2e/server/match.h"

static void enter_with_faulty_disk(struct match *match, const struct path *controls,
                                   const char *const *settings)
{
    setenv("FAULTY_DISK", controls->text, 1);
    setenv("LD_PRELOAD", FAULTY_DISK, 1);
    setenv("ASAN_OPTIONS", "verify_asan_link_order=0", 1);
    match_enter(match, settings);
    unsetenv("LD_PRELOAD");
}

/* Returns once the server is inside the command's sync, which lasts until the result is closed. */
static int send_into_stall(struct peer *peer, const char *command, const struct path *controls)
{
    struct path gate = path_join(controls, "gate");
    assert_int_equal(mkfifo(gate.text, 0600), 0);
    peer_send(peer, "%s", command);
    int stall = open(gate.text, O_WRONLY | O_CLOEXEC);
    unlink(gate.text);
    return stall;
}

/* limits.hello_seconds pass, by the server's own timers. */
static void outwait_a_nameless_client(int port)
{
    struct peer nameless = peer_connect(port);
    peer_await(&nameless, "ERR limit");
    peer_close(&nameless);
}

TEST(while_a_sync_stalls_and_then_fails_nothing_is_sent_and_no_clock_runs)
{
    struct match match;
    struct path controls = scratch_make();
    enter_with_faulty_disk(&match, &controls, ARGV("limits.hello_seconds=2"));
    match_begin(&match, "clock=2s+0");
    match_play(&match, "h8 h9");

    int stall = send_into_stall(&match.ann, "MOVE 1 i8", &controls);
    outwait_a_nameless_client(match.server.port);
    peer_must(&match.bob, "WATCH 1");
    assert_lacks(peer_seen(&match.bob), "i8");
    assert_contains(peer_seen(&match.bob), "TURN 1 turn=3 ");
    struct path broken = scratch_write(&controls, "broken", "");
    close(stall);
    assert_error(peer_read(&match.ann), "storage");

    outwait_a_nameless_client(match.server.port);
    assert_contains(peer_read(&match.bob), " ticking=no stalled=yes");
    assert_string_equal(news_for(&match.bob), "OK\n");
    unlink(broken.text);
    assert_lacks(peer_await(&match.bob, "TURN 1 turn=3 "), "ticking=no");
    peer_must(&match.ann, "MOVE 1 j8");
    assert_contains(peer_seen(&match.ann), "MOVE 1 ply=3 seat=1 color=1 at=j8");
    assert_in_range(number_of(peer_seen(&match.ann), "clocks"), 1, 2000);
    match_stop(&match);
    scratch_remove(&controls);
}

TEST(on_a_slow_disk_proposals_stop_no_clock_and_a_move_costs_nothing)
{
    enum { SYNC_MS = 50, BASE_MS = 60000 };
    struct match match;
    struct path controls = scratch_make();
    enter_with_faulty_disk(&match, &controls, ARGV("games.lag_ms=0"));
    match_begin(&match, "clock=1+0");
    match_play(&match, "h8");
    int64_t began_ms = now_ms();
    peer_must(&match.bob, "MOVE 1 h9");
    scratch_write(&controls, "slow", "");
    int syncs = 0;
    for (; strcmp(peer_ask(&match.ann, "ASK 1 draw"), "OK") == 0; syncs += 2)
        peer_must(&match.ann, "DECLINE 1");
    assert_error(match.ann.line.bytes, "limit");
    assert_int_equal(syncs, 8);
    peer_must(&match.ann, "MOVE 1 i8");
    int used_ms = BASE_MS - number_of(peer_seen(&match.ann), "clocks");
    assert_in_range(used_ms, syncs * SYNC_MS - 1, now_ms() - began_ms - SYNC_MS + 1);
    match_stop(&match);
    scratch_remove(&controls);
}

TEST(a_move_that_waits_behind_the_opponents_proposal_is_still_in_time)
{
    struct match match;
    struct path controls = scratch_make();
    enter_with_faulty_disk(&match, &controls, ARGV("limits.hello_seconds=2"));
    match_begin(&match, "clock=2s+0");
    match_play(&match, "h8 h9");
    int stall = send_into_stall(&match.bob, "ASK 1 draw", &controls);
    peer_send(&match.ann, "MOVE 1 i8");
    outwait_a_nameless_client(match.server.port);
    close(stall);
    peer_await(&match.ann, "MOVE 1 ply=3 ");
    assert_contains(peer_read(&match.ann), "TURN 1 turn=4 ");
    match_stop(&match);
    scratch_remove(&controls);
}

TEST(a_move_whose_sync_failed_does_not_come_back_after_a_crash)
{
    struct match match;
    struct path controls = scratch_make();
    enter_with_faulty_disk(&match, &controls, NULL);
    match_begin(&match, "");
    scratch_write(&controls, "broken", "");
    assert_error(peer_ask(&match.ann, "MOVE 1 h8"), "storage");
    match_crash(&match);
    assert_lacks(peer_seen(&match.ann), "h8");
    match_stop(&match);
    scratch_remove(&controls);
}

TEST(a_player_who_drops_while_joining_is_seated_and_away)
{
    struct match match;
    struct path controls = scratch_make();
    enter_with_faulty_disk(&match, &controls, NULL);
    peer_must(&match.ann, "CREATE");
    int stall = send_into_stall(&match.bob, "JOIN 1", &controls);
    setsockopt(match.bob.fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    peer_close(&match.bob);
    news_for(&match.ann);
    close(stall);
    assert_contains(peer_await(&match.ann, "SEAT 1 seat=2 kind=human name=bob symbol=O away"),
                    "=yes");
    match_stop(&match);
    scratch_remove(&controls);
}

static void limit_file_size(const struct match *match, rlim_t bytes)
{
    struct rlimit limit = {bytes, RLIM_INFINITY};
    assert_int_equal(prlimit(match->server.process.pid, RLIMIT_FSIZE, &limit, NULL), 0);
}

TEST(on_a_full_disk_play_waits_and_then_resumes)
{
    struct match match;
    match_enter(&match, ARGV("ai.pace_ms=50"));
    match_begin(&match, "");
    peer_must(&match.bob, "CREATE size=3 sit=no");
    peer_must(&match.bob, "ADDAI 2 level=1");
    peer_must(&match.bob, "ADDAI 2 level=1");

    limit_file_size(&match, 0);
    assert_error(peer_ask(&match.ann, "MOVE 1 h8"), "storage");
    assert_error(peer_ask(&match.ann, "CREATE"), "storage");
    assert_error(peer_ask(&match.ann, "RESIGN 1"), "storage");
    resume(&match.ann, match.server.port, &match.ann_token);
    assert_contains(peer_seen(&match.ann), "TURN 1 turn=1 ");
    peer_must(&match.ann, "HISTORY");

    limit_file_size(&match, RLIM_INFINITY);
    peer_must(&match.ann, "MOVE 1 h9");
    peer_await(&match.bob, "END 2");
    match_crash(&match);
    assert_contains(peer_seen(&match.ann), "colors=1,2\nMOVE 1 ply=1 seat=1 color=1 at=h9\nTURN");
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(while_a_sync_stalls_and_then_fails_nothing_is_sent_and_no_clock_runs),
        cmocka_unit_test(on_a_slow_disk_proposals_stop_no_clock_and_a_move_costs_nothing),
        cmocka_unit_test(a_move_that_waits_behind_the_opponents_proposal_is_still_in_time),
        cmocka_unit_test(a_move_whose_sync_failed_does_not_come_back_after_a_crash),
        cmocka_unit_test(a_player_who_drops_while_joining_is_seated_and_away),
        cmocka_unit_test(on_a_full_disk_play_waits_and_then_resumes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
