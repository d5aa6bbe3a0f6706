/* ANALYSE, and the spectators' bar. */
#include "tests/e2e/server/match.h"

/* Black, to move, has an open three, and white has nothing. */
#define OPEN_THREE "moves=h8,a1,i8,a3,j8,a5"

/* Returns its LINE events. */
static const char *analyse(struct peer *peer, const char *keys)
{
    int id = number_of(peer_must(peer, "ANALYSE %s", keys), "analysis");
    peer_await(peer, "ANALYSED %d", id);
    return peer_seen(peer);
}

static const char *last_of(const char *lines, const char *part)
{
    const char *last = strstr(lines, part);
    assert_non_null(last);
    for (const char *next; (next = strstr(last + 1, part));)
        last = next;
    return last;
}

TEST(an_analysis_deepens_and_ranks_for_the_side_to_move_with_blacks_chance)
{
    struct match match;
    match_enter(&match, NULL);
    const char *lines = analyse(&match.ann, "moves=h8,a1,i9,a15,i8 lines=3 ms=300");
    const char *best = last_of(lines, " rank=1");
    assert_true(number_of(best, "depth") >= number_of(lines, "depth"));
    assert_in_range(number_of(best, "chance"), 60, number_of(last_of(lines, " rank=3"), "chance"));
    assert_lacks(lines, "rank=4");

    assert_int_equal(number_of(analyse(&match.ann, OPEN_THREE " ms=60000"), "chance"), 100);
    assert_contains(analyse(&match.ann, "size=3 moves=a1,b1,c3,b2,a3"), "chance=0 moves=b3");
    assert_contains(analyse(&match.ann, "ms=1"), "LINE 4 rank=1");
    match_stop(&match);
}

TEST(offered_moves_and_swaps_get_scores)
{
    struct match match;
    match_enter(&match, NULL);
    const char *lines = analyse(&match.ann, OPEN_THREE " only=o15,g8 ms=100");
    assert_contains(value_of(last_of(lines, " rank=1"), "moves").text, "g8,");
    assert_contains(value_of(last_of(lines, " rank=2"), "moves").text, "o15,");
    lines = analyse(&match.ann, "moves=h8,h9,h10,i9 only=a1,a2,a3,a4,a5,a6,a7,a8,a9,a10 ms=20");
    assert_contains(lines, "rank=10");
    lines = analyse(&match.ann, "rule=renju moves=h8,h9,h10 offers=2 ms=50");
    assert_contains(value_of(lines, "moves").text, ",");
    match_stop(&match);
}

TEST(what_cannot_be_analysed_is_refused_with_its_cause)
{
    static const char *const CASES[][2] = {
        {"lines=9", "lines"},
        {"ms=60001", "ms"},
        {"players=3", "two players"},
        {"moves=h8,h8", "move 2"},
        {"size=3 moves=a1,b1,a2,b2,a3", "over"},
        {"moves=h8 only=h8", "already has a stone"},
        {"only=pass", "pass"},
        {"only=a1,a2,a3,a4,a5,a6,a7,a8,a9,a10,a11,a12,a13", "at most 12"},
        {"moves=h8 offers=2", "three or four"},
        {"size=3 moves=a1,b1,a2,b2 offers=2", "three or four"},
    };
    struct match match;
    match_enter(&match, NULL);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        const char *reply = peer_ask(&match.ann, "ANALYSE %s", CASES[i][0]);
        assert_error(reply, "bad-option");
        assert_contains(reply, CASES[i][1]);
    }
    match_stop(&match);
}

TEST(an_analysis_is_limited_as_a_review_is_and_stops_when_its_asker_moves_on_or_goes)
{
    struct match match;
    match_enter(&match, ARGV("limits.all_hints=1", "limits.hints_per_minute=3"));
    peer_must(&match.ann, "ANALYSE ms=60000");
    peer_must(&match.ann, "ANALYSE moves=h8 ms=60000");
    assert_contains(peer_await(&match.ann, "LINE"), "LINE 2 ");
    peer_must(&match.ann, "CANCEL review");
    assert_error(peer_ask(&match.bob, "ANALYSE"), "limit");
    peer_must(&match.ann, "CANCEL");
    analyse(&match.bob, "ms=50");
    assert_lacks(news_for(&match.ann), "LINE");

    peer_must(&match.ann, "ANALYSE ms=60000");
    assert_contains(peer_ask(&match.ann, "ANALYSE"), "at most 3");
    peer_must(&match.ann, "QUIT");
    assert_null(peer_read(&match.ann));
    peer_must(&match.bob, "ANALYSE ms=1");
    match_stop(&match);
}

TEST(a_long_analysis_holds_up_no_game_and_no_other_analysis)
{
    struct match match;
    match_enter(&match, ARGV("ai.threads=1", "ai.move_ms=40"));
    peer_must(&match.ann, "ANALYSE moves=h8 ms=60000");
    analyse(&match.bob, "ms=50");
    peer_must(&match.bob, "CREATE first=2");
    peer_send(&match.bob, "ADDAI 1 level=10");
    peer_await(&match.bob, "MOVE 1");
    assert_lacks(news_for(&match.ann), "ANALYSED");
    match_stop(&match);
}

#define DIAGRAM "black=h8,i8,j8,k8 white=a1,a2,a3,a4,g8 turn=white"

TEST(a_diagram_is_analysed_and_reviewed_with_the_right_side_to_move)
{
    struct match match;
    match_enter(&match, ARGV("ai.move_ms=20"));
    assert_contains(analyse(&match.ann, DIAGRAM), "chance=0 moves=a5");
    assert_contains(peer_must(&match.ann, "REVIEW " DIAGRAM " moves=o1,l8"), "positions=3");
    assert_string_equal(peer_await(&match.ann, "REVIEWED"), "REVIEWED 1 lost=1");
    assert_contains(peer_seen(&match.ann), "ply=0 chance=0 at=a5 win=a5 missed=yes");
    match_stop(&match);
}

TEST(a_diagram_lasts_through_undos_a_crash_its_record_and_a_rematch)
{
    struct match match;
    match_enter(&match, NULL);
    struct value code = value_of(peer_must(&match.ann, "CREATE first=2 " DIAGRAM), "code");
    peer_must(&match.bob, "JOIN 1 code=%s", code.text);
    assert_error(peer_ask(&match.ann, "ASK 1 undo"), "illegal");
    for (int i = 0; i < 25; i++) { /* enough for the journal to be rewritten */
        peer_must(&match.ann, "MOVE 1 o1");
        peer_must(&match.ann, "ASK 1 undo");
        peer_must(&match.bob, "ASK 1 undo");
    }
    match_crash(&match);
    assert_contains(peer_seen(&match.ann), DIAGRAM);
    assert_contains(peer_seen(&match.ann), "MOVE 1 ply=9 seat=1 color=2 at=g8");
    assert_contains(peer_seen(&match.ann), "ply=9 seat=1 do=move");
    peer_must(&match.ann, "MOVE 1 a5");
    assert_contains(peer_seen(&match.ann), "END 1 winner=1 reason=line");
    peer_must(&match.ann, "GAME 1");
    assert_contains(peer_seen(&match.ann), "turn");
    peer_must(&match.ann, "ASK 1 rematch");
    peer_must(&match.bob, "ASK 1 rematch");
    assert_contains(peer_seen(&match.bob), "ply=9 seat=2 do=move");
    match_stop(&match);
}

TEST(a_diagram_that_cannot_start_a_game_is_refused_with_its_cause)
{
    static const char *const CASES[][2] = {
        {"black=h8 white=h8", "already has a stone"},
        {"black=z9", "diagram"},
        {"white=pass", "diagram"},
        {"black=a1,a2,a3,a4,a5", "over"},
        {"black=h8 turn=red", "turn"},
        {"black=h8 players=3", "two players"},
        {"black=h8 private=no", "private"},
        {"black=h8 rated=yes", "rated"},
        {"turn=white opening=swap2", "free opening"},
    };
    struct match match;
    match_enter(&match, NULL);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        const char *reply = peer_ask(&match.ann, "CREATE %s", CASES[i][0]);
        assert_error(reply, "bad-option");
        assert_contains(reply, CASES[i][1]);
    }
    match_stop(&match);
}

TEST(spectators_share_one_bar_and_players_see_none)
{
    struct match match;
    match_enter(&match, ARGV("ai.move_ms=20"));
    match_begin(&match, "");
    match_play(&match, "h8 a1 i8 a3 j8 a5");
    struct peer cat = peer_enter(match.server.port, "cat");
    struct peer dan = peer_enter(match.server.port, "dan");
    assert_error(peer_ask(&match.ann, "BAR 1"), "denied");
    assert_error(peer_ask(&cat, "BAR 1"), "not-seated");
    peer_must(&cat, "WATCH 1");
    peer_must(&dan, "WATCH 1");
    peer_must(&cat, "BAR 1");
    assert_string_equal(peer_await(&cat, "BAR"), "BAR 1 turn=7 ply=6 chance=100");
    assert_lacks(news_for(&dan), "BAR");
    peer_must(&dan, "BAR 1");
    assert_contains(peer_seen(&dan), "BAR 1 turn=7 ply=6 chance=100");

    peer_must(&cat, "BAR 1 follow=no");
    peer_must(&match.ann, "MOVE 1 g8");
    assert_string_equal(peer_await(&dan, "BAR"), "BAR 1 turn=8 ply=7 chance=100");
    assert_lacks(news_for(&cat), "BAR");
    assert_lacks(news_for(&match.bob), "BAR");
    peer_close(&cat);
    peer_close(&dan);
    match_stop(&match);
}

TEST(a_running_rated_game_has_no_bar_and_no_analysis_nor_has_a_copy_of_it)
{
    struct match match;
    match_enter(&match, ARGV("ai.move_ms=20"));
    peer_must(&match.ann, "REGISTER :a");
    peer_must(&match.bob, "REGISTER :b");
    match_begin(&match, "rated=yes");
    match_play(&match, "h8 a1 i8 a3 j8 a5");
    struct peer cat = peer_enter(match.server.port, "cat");
    struct peer dan = peer_enter(match.server.port, "dan");
    assert_error(peer_ask(&match.ann, "ANALYSE"), "denied");
    assert_error(peer_ask(&cat, "ANALYSE " OPEN_THREE), "denied");
    assert_error(peer_ask(&cat, "ANALYSE black=j8,h8,i8 white=a5,a3,a1"), "denied");
    peer_must(&cat, "WATCH 1");
    assert_error(peer_ask(&cat, "BAR 1"), "denied");

    peer_must(&cat, "CREATE " OPEN_THREE);
    peer_must(&dan, "WATCH 2");
    peer_must(&dan, "BAR 2");
    peer_must(&cat, "JOIN 2 guest=eve");
    analyse(&dan, "ms=100");
    assert_lacks(peer_seen(&dan), "BAR");
    peer_close(&cat);
    peer_close(&dan);
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_analysis_deepens_and_ranks_for_the_side_to_move_with_blacks_chance),
        cmocka_unit_test(offered_moves_and_swaps_get_scores),
        cmocka_unit_test(what_cannot_be_analysed_is_refused_with_its_cause),
        cmocka_unit_test(
            an_analysis_is_limited_as_a_review_is_and_stops_when_its_asker_moves_on_or_goes),
        cmocka_unit_test(a_long_analysis_holds_up_no_game_and_no_other_analysis),
        cmocka_unit_test(a_diagram_is_analysed_and_reviewed_with_the_right_side_to_move),
        cmocka_unit_test(a_diagram_lasts_through_undos_a_crash_its_record_and_a_rematch),
        cmocka_unit_test(a_diagram_that_cannot_start_a_game_is_refused_with_its_cause),
        cmocka_unit_test(spectators_share_one_bar_and_players_see_none),
        cmocka_unit_test(a_running_rated_game_has_no_bar_and_no_analysis_nor_has_a_copy_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
