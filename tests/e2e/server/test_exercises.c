/* Lessons and puzzles, as a client of the real server plays them. */
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/game/referee.h"
#include "common/protocol/settings.h"
#include "common/protocol/setup.h"
#include "server/exercise/puzzles.h"
#include "tests/e2e/server/match.h"

enum { LEAST_PUZZLES = 2000, LEAST_OF_A_GRADE = 30, SAMPLE_SEED = 19 };

/* Black, to move, has an open three. */
#define THREE "black=g8,h8,i8 white=a1,a15,o1"

static void read_game(const char *position, struct game *game)
{
    struct problem problem;
    struct buffer text = {0};
    struct line line;
    struct rules rules;
    struct setup setup;
    struct points all;
    buffer_printf(&text, " %s", position);
    assert_true(line_parse_arguments(&line, text.bytes, text.length, &problem));
    assert_true(settings_read_rules(&line, &rules, &problem));
    game_init(game, &rules, OPENING_FREE, NULL);
    assert_true(setup_read(&line, &setup, &all, &problem));
    assert_true(setup_play(game, &setup, &all, &problem));
    points_free(&all);
    buffer_free(&text);
}

static const char *try(struct peer *peer, const char *keys)
{
    peer_must(peer, "TRY %s", keys);
    return peer_seen(peer);
}

static struct point play_first_of_line(struct game *game, const char *tried)
{
    struct points line;
    assert_true(points_parse(value_of(tried, "line").text, &line, &(struct problem){0}));
    struct point at = line.items[0];
    assert_true(referee_play(game, action_move(at), &(struct problem){0}));
    points_free(&line);
    return at;
}

/* Takes a hint for every move, until the server says solved. The referee here must agree. */
static void solve(struct peer *peer, const char *exercise)
{
    struct value goal = value_of(exercise, "goal");
    const char *position = strstr(exercise, " :") + 2;
    char *start = strndup(position, strcspn(position, "\r\n"));
    struct game game;
    read_game(start, &game);
    int seat = game_turn(&game).seat;
    for (bool is_solved = false; !is_solved;) {
        struct buffer keys = {0};
        buffer_printf(&keys, "goal=%s rule=%s", goal.text, RULE_NAMES[game.board.rules.rule]);
        assert_true(setup_write(&keys, &game, &(struct problem){0}));
        struct point at = play_first_of_line(&game, try(peer, keys.bytes));
        buffer_printf(&keys, " at=%s", point_name(at).text);
        const char *tried = try(peer, keys.bytes);
        is_solved = strstr(tried, "result=solved");
        if (!is_solved && !strstr(tried, "result=right"))
            fail_because("TRY %s gave %s", keys.bytes, tried);
        if (!is_solved)
            play_first_of_line(&game, tried);
        buffer_free(&keys);
    }
    assert_int_equal(game.outcome.winner, strcmp(goal.text, "win") == 0 ? seat : NO_SEAT);
    game_free(&game);
    free(start);
}

TEST(every_lesson_can_be_played_to_its_end_and_a_corner_solves_none)
{
    struct match match;
    match_enter(&match, NULL);
    peer_must(&match.ann, "LESSON 1");
    int count = number_of(peer_seen(&match.ann), "of");
    assert_true(count >= 12);
    for (int number = 1; number <= count; number++) {
        peer_must(&match.bob, "LESSON %d", number);
        const char *lesson = peer_seen(&match.bob);
        solve(&match.ann, lesson);
        const char *position = strstr(lesson, " :") + 2;
        peer_must(&match.ann, "TRY at=a1 goal=%s %.*s", value_of(lesson, "goal").text,
                  (int)strcspn(position, "\r\n"), position);
        assert_lacks(peer_seen(&match.ann), "result=solved");
    }
    assert_error(peer_ask(&match.ann, "LESSON %d", count + 1), "not-found");
    match_stop(&match);
}

TEST(a_seeded_sample_of_each_grade_and_rule_is_won_against_the_toughest_defence)
{
    struct match match;
    struct random random = {SAMPLE_SEED};
    match_enter(&match, ARGV("limits.hints_per_minute=0"));
    for (int i = 0; i < 2 * MAX_GRADE; i++) {
        peer_must(&match.bob, "PUZZLE rule=%s grade=%d skip=%d", i % 2 ? "renju" : "freestyle",
                  i / 2 + 1, (int)(random_next(&random) % LEAST_PUZZLES));
        assert_int_equal(number_of(peer_seen(&match.bob), "grade"), i / 2 + 1);
        solve(&match.ann, peer_seen(&match.bob));
    }
    match_stop(&match);
}

/* The stones as text, turned whichever way sorts first. */
static char *canonical_board(const char *puzzle)
{
    enum { LAST = DEFAULT_SIDE - 1, POINTS = DEFAULT_SIDE * DEFAULT_SIDE };
    struct game game;
    char first[POINTS + 1] = "~";
    read_game(puzzle, &game);
    for (int turn = 0; turn < SYMMETRY_COUNT; turn++) {
        char text[POINTS + 1] = "";
        for (int i = 0; i < POINTS; i++) {
            int x = turn & 1 ? LAST - i % DEFAULT_SIDE : i % DEFAULT_SIDE;
            int y = turn & 2 ? LAST - i / DEFAULT_SIDE : i / DEFAULT_SIDE;
            text[i] =
                (char)('0' + board_get(&game.board, turn & 4 ? point_at(y, x) : point_at(x, y)));
        }
        if (strcmp(text, first) < 0)
            memcpy(first, text, sizeof text);
    }
    game_free(&game);
    return memory_copy_text(first);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

TEST(the_puzzles_fill_every_grade_and_no_two_are_the_same_under_symmetry)
{
    char **boards = memory_alloc((size_t)PUZZLE_COUNT, sizeof *boards);
    int counts[2][MAX_GRADE + 1] = {0};
    assert_true(PUZZLE_COUNT >= LEAST_PUZZLES);
    for (int i = 0; i < PUZZLE_COUNT; i++) {
        boards[i] = canonical_board(PUZZLES[i]);
        counts[strstr(PUZZLES[i], "renju") != NULL][puzzle_grade(puzzle_read(PUZZLES[i]))]++;
    }
    for (int grade = 1; grade <= MAX_GRADE; grade++)
        assert_true(counts[0][grade] >= LEAST_OF_A_GRADE && counts[1][grade] >= LEAST_OF_A_GRADE);
    qsort((void *)boards, (size_t)PUZZLE_COUNT, sizeof *boards, compare_texts);
    for (int i = 1; i < PUZZLE_COUNT; i++)
        assert_string_not_equal(boards[i - 1], boards[i]);
    for (int i = 0; i < PUZZLE_COUNT; i++)
        free(boards[i]);
    free((void *)boards);
}

TEST(any_winning_move_is_right_and_a_wrong_one_is_refuted)
{
    static const char *const CASES[][2] = {
        {THREE " at=f8", "result=right"},
        {THREE " at=j8", "result=right"},
        {THREE " at=b2", "result=escapes line="},
        {"black=g8,h8,i8,j8 white=f8,a1,a15,o1 at=k8", "result=solved line=g8,h8,i8,j8,k8"},
        {"black=b2,b8,n2 white=g8,h8,i8 at=n14", "result=loses line="},
        {"black=f8,b2,b8,n2 white=g8,h8,i8,j8 at=n14 goal=defend", "result=loses line=k8"},
        {"black=f8,b2,b8,n2 white=g8,h8,i8,j8 at=k8 goal=defend", "result=solved"},
        {"rule=renju black=g8,h8,i9,i10 white=a1,a15,o1,o15 at=i8", "result=foul"},
        /* A double three wins, and White's only four puts that off for longest. */
        {"black=g8,h8,i9,i10,a6 white=a1,a2,a3,o1,o15 at=i8", "result=right line=a"},
        {"size=3 moves=a1,b1,b2,c3 at=a2", "result=right"},
    };
    struct match match;
    match_enter(&match, NULL);
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_contains(try(&match.ann, CASES[i][0]), CASES[i][1]);
    assert_error(peer_ask(&match.ann, "TRY " THREE " at=h8"), "occupied");
    assert_error(peer_ask(&match.ann, "TRY " THREE " at=pass"), "bad-option");
    assert_error(peer_ask(&match.ann, "TRY " THREE " goal=draw"), "bad-option");
    assert_error(peer_ask(&match.ann, "TRY size=3 moves=a1,b1,a2,b2,a3"), "bad-option");
    assert_error(peer_ask(&match.ann, "PUZZLE rule=caro"), "not-found");
    match_stop(&match);
}

TEST(the_shortest_win_that_a_player_let_go_is_found)
{
    struct match match;
    match_enter(&match, NULL);
    const char *game = "moves=h8,a1,i8,a15,j8,o1,b2,k8,g8,o15,n2,f8";
    assert_int_equal(number_of(peer_must(&match.ann, "MISSED %s", game), "move"), 11);
    assert_lacks(peer_must(&match.ann, "MISSED color=2 %s", game), "move=");
    assert_lacks(peer_must(&match.ann, "MISSED moves=h8,a1,i8,a15,j8,o1,k8,l8,g8"), "move=");
    match_stop(&match);
}

TEST(a_try_counts_as_a_quarter_of_a_hint_and_its_sender_may_leave_before_the_reply)
{
    struct match match;
    match_enter(&match, ARGV("limits.hints_per_minute=1"));
    for (int i = 0; i < 4; i++)
        try(&match.ann, THREE);
    assert_error(peer_ask(&match.ann, "TRY " THREE), "limit");
    peer_send(&match.bob, "TRY size=100 black=g8,h8,i9,i10 white=a1,a15,o1,o15 at=i8");
    resume(&match.bob, match.server.port, &match.bob_token);
    assert_contains(try(&match.bob, THREE), "result=shown");
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lesson_can_be_played_to_its_end_and_a_corner_solves_none),
        cmocka_unit_test(
            a_seeded_sample_of_each_grade_and_rule_is_won_against_the_toughest_defence),
        cmocka_unit_test(the_puzzles_fill_every_grade_and_no_two_are_the_same_under_symmetry),
        cmocka_unit_test(any_winning_move_is_right_and_a_wrong_one_is_refuted),
        cmocka_unit_test(the_shortest_win_that_a_player_let_go_is_found),
        cmocka_unit_test(
            a_try_counts_as_a_quarter_of_a_hint_and_its_sender_may_leave_before_the_reply),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
