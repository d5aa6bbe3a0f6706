/* A rule that the first release lacks never appears as a value of rule= on the wire. */
#include <signal.h>

#include "tests/e2e/server/match.h"

#define CARO5 " rule=caro variant=caro5 "

/* d8 makes six in a row, which would win under plain Caro. */
#define SIX "a8 a15 b8 c15 c8 e15 e8 g15 f8 i15 d8 k15"

TEST(a_lobby_is_announced_as_a_variant_and_keeps_its_rule_over_a_restart)
{
    struct match match;
    match_start(&match, "rule=caro5");
    peer_must(&match.ann, "LIST");
    assert_contains(peer_seen(&match.ann), "LISTED 1 state=playing" CARO5);
    match_crash(&match);
    assert_contains(peer_seen(&match.ann), "LOBBY 1 state=playing" CARO5);
    match_play(&match, SIX);
    peer_must(&match.ann, "RECORD 1");
    assert_contains(peer_seen(&match.ann), "TEXT :fiveline/1 rule=caro5 ");
    assert_contains(peer_seen(&match.ann), "result=open");
    match_stop(&match);
}

TEST(a_variant_has_a_history_and_ratings_of_its_own)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "REGISTER :a");
    peer_must(&match.bob, "REGISTER :b");
    match_begin(&match, "rule=caro variant=caro5 rated=yes");
    match_play(&match, "h8 h9 i8 i9 j8 j9 k8 k9 l8");

    peer_must(&match.ann, "HISTORY");
    assert_contains(peer_seen(&match.ann), CARO5);
    peer_must(&match.ann, "RATINGS");
    assert_contains(peer_seen(&match.ann), "RATING" CARO5 "rating=1662");
    for (const char *const *keys = ARGV("rule=caro5", CARO5); *keys; keys++) {
        peer_must(&match.ann, "TOP %s", *keys);
        assert_contains(peer_seen(&match.ann), "RANKED rank=1 name=ann");
    }
    peer_must(&match.ann, "TOP rule=caro");
    assert_lacks(peer_seen(&match.ann), "RANKED");
    match_stop(&match);
}

TEST(a_review_is_under_the_variant)
{
    static const char MOVES[] = "moves=a8,a15,b8,c15,c8,e15,e8,g15,f8,i15,d8,k15";
    struct match match;
    match_enter(&match, ARGV("ai.move_ms=200"));
    assert_contains(peer_ask(&match.ann, "REVIEW rule=caro %s", MOVES), "ERR ");
    peer_must(&match.ann, "REVIEW" CARO5 "%s", MOVES);
    peer_await(&match.ann, "REVIEWED");
    match_stop(&match);
}

/* An older server passes over a key that it does not know, and would play on under plain Caro. */
TEST(the_journal_names_the_rule_itself)
{
    struct match match;
    match_start(&match, "rule=caro5");
    server_halt(&match.server, SIGTERM);
    struct buffer file = {0};
    scratch_read(path_join(&match.server.folder, "data/fiveline.db").text, &file);
    assert_non_null(memmem(file.bytes, file.length, " rule=caro5 ", strlen(" rule=caro5 ")));
    buffer_free(&file);
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lobby_is_announced_as_a_variant_and_keeps_its_rule_over_a_restart),
        cmocka_unit_test(a_variant_has_a_history_and_ratings_of_its_own),
        cmocka_unit_test(a_review_is_under_the_variant),
        cmocka_unit_test(the_journal_names_the_rule_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
