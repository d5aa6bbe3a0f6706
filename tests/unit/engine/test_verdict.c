#include "common/base/buffer.h"
#include "server/engine/generic/verdict.h"
#include "tests/unit/engine/scenes.h"

static int verdict_of(const char *text)
{
    int winner;
    struct problem problem;
    if (!verdict_judge(text, &winner, &problem))
        fail_because("%s", problem.text);
    return winner;
}

TEST(the_usual_examples_hold)
{
    assert_int_equal(verdict_of("[]"), NO_STONE);
    assert_int_equal(verdict_of("[[0,0,1],[1,1,1],[2,2,0]]"), NO_STONE);
    assert_int_equal(verdict_of("[[1,2,1],[1,4,1],[1,5,1],[2,1,0],[2,3,0],[2,4,0],[3,2,1],[3,4,0],"
                                "[4,2,1],[5,2,1]]"),
                     BLACK);
}

/* The best for whoever moves, by trying everything near the stones. */
static int plain_verdict(const struct position *position, int moves_left)
{
    struct point at;
    if (position_find_win(position, position->color, &at))
        return position->color;
    if (moves_left == 1)
        return NO_STONE;
    struct point points[MAX_POINTS];
    int count = position_frontier(position, points);
    int best = BLACK + WHITE - position->color;
    for (int i = 0; i < count && best != BLACK + (moves_left == 2); i++) {
        struct position after = *position;
        position_play(&after, points[i]);
        int winner = plain_verdict(&after, moves_left - 1);
        if (winner == NO_STONE && moves_left == 2)
            return NO_STONE;
        if (winner != BLACK + WHITE - position->color)
            best = winner;
    }
    return best;
}

TEST(it_agrees_with_the_referee_far_from_the_origin)
{
    struct random random = {3};
    int seen[WHITE + 1] = {0};
    struct rules rules = rules_usual(RULE_FREESTYLE, 11, 11);
    for (int i = 0; i < 150; i++) {
        struct position position;
        position_init(&position, &rules);
        struct buffer text = {0};
        for (int j = 0; j < 25; j++) {
            int color = random_below(&random, 3 + i % 2);
            if (color == NO_STONE || (color == BLACK && random_below(&random, 2)))
                continue;
            board_set(&position.board, point_at(3 + j % 5, 3 + j / 5),
                      color == BLACK ? BLACK : WHITE);
            buffer_printf(&text, "%s[%d, %d, %d]", text.length ? "," : "[", 999999996 + j % 5,
                          j / 5 - 1000000000, color != BLACK);
        }
        buffer_add(&text, "]");
        if (position_check_open(&position, &(struct problem){0})) {
            assert_int_equal(verdict_of(text.bytes), plain_verdict(&position, 3));
            seen[verdict_of(text.bytes)]++;
        }
        buffer_free(&text);
    }
    assert_true(seen[NO_STONE] > 2 && seen[BLACK] > 2 && seen[WHITE] > 2);
}

TEST(a_bad_list_is_refused_with_its_cause)
{
    static const char *const CASES[][2] = {
        {"h8", "looks like"},
        {"[[0,0,0],[1,1]]", "stone 2"},
        {"[[0,0,2]]", "0 or 1"},
        {"[[0,0,0],[0,0,1]]", "two stones at 0,0"},
        {"[[1000000001,0,0]]", "coordinate"},
        {"[[0,0,0]", "after stone 1"},
        {"[[0,0,1],[1,0,1],[2,0,1],[3,0,1],[4,0,1]]", "white already"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct problem problem;
        assert_false(verdict_judge(CASES[i][0], &(int){0}, &problem));
        assert_contains(problem.text, CASES[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_examples_hold),
        cmocka_unit_test(it_agrees_with_the_referee_far_from_the_origin),
        cmocka_unit_test(a_bad_list_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
