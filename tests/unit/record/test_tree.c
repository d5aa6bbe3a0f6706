/* Editing a record's tree, and the game at its nodes. */
#include "tests/support/test.h"
#include "tests/unit/game/games.h"
#include "tests/unit/record/records.h"

static void load(struct record *record, const char *text)
{
    struct problem problem;
    if (!record_read(text, strlen(text), NULL, record, &problem))
        fail_because("%s", problem.text);
}

static int add(struct record *record, int node, const char *name)
{
    struct problem problem;
    return record_play(record, node, action_move(point_named(name)), &problem);
}

static const char *walked(const struct tree *tree)
{
    static struct buffer out;
    buffer_clear(&out);
    for (int node = TREE_ROOT; (node = tree_next(tree, node)) != NO_NODE;)
        buffer_printf(&out, "%s%s", tree_starts_variation(tree, node) ? "/" : "",
                      point_name(tree_action(tree, node).at).text);
    return buffer_text(&out);
}

TEST(a_new_move_makes_a_branch_and_a_known_one_follows_it)
{
    struct record record;
    load(&record, "h8 i9 j10");
    int first = add(&record, TREE_ROOT, "h8");
    int branch = add(&record, first, "h9");
    assert_int_equal(first, tree_child(&record.tree, TREE_ROOT));
    assert_int_equal(add(&record, first, "h9"), branch);
    assert_int_equal(add(&record, branch, "h8"), NO_NODE);
    assert_int_equal(tree_variation_start(&record.tree, add(&record, branch, "g7")), branch);
    assert_string_equal(walked(&record.tree), "h8i9j10/h9g7");
    assert_true(point_equal(game_last_point(&record.game), point_named("j10")));
    record_free(&record);
}

TEST(branches_are_promoted_and_deleted_in_any_place)
{
    struct record record;
    struct tree *tree = &record.tree;
    load(&record, "a1");
    int b = add(&record, TREE_ROOT, "b1");
    int c = add(&record, TREE_ROOT, "c1");
    add(&record, c, "c2");
    tree->start = add(&record, c, "c3");
    tree_make_main(tree, tree->start);
    record_refresh(&record);
    assert_string_equal(walked(tree), "c1c3/c2/a1/b1");
    assert_true(point_equal(game_last_point(&record.game), point_named("c3")));
    tree_delete(tree, b);
    tree_delete(tree, c);
    int d = add(&record, TREE_ROOT, "d1");
    assert_string_equal(walked(tree), "a1/d1");
    assert_int_equal(tree_previous_sibling(tree, d), tree_child(tree, TREE_ROOT));
    assert_int_equal(tree->start, TREE_ROOT);
    record_free(&record);
}

TEST(a_resignation_stands_unless_the_main_line_ends_on_the_board)
{
    struct record record;
    struct game game;
    load(&record, "fiveline/1 size=3 result=white reason=resign a1 b1 a2 b2");
    int end = tree_line_end(&record.tree, TREE_ROOT);
    record_game_at(&record, end, &game);
    assert_false(game_is_over(&game));
    int win = add(&record, end, "a3");
    assert_string_equal(record_result_name(&record), "black");
    tree_delete(&record.tree, win);
    record_refresh(&record);
    assert_string_equal(record_result_name(&record), "white");
    game_free(&game);
    record_free(&record);
}

TEST(a_diagram_and_its_turn_outlast_a_rewind)
{
    const struct rules rules = rules_usual(RULE_FREESTYLE, 15, 15);
    const struct point stones[] = {point_named("h8"), point_named("i9"), point_named("h8")};
    struct diagram diagram = {{NULL, stones, stones + 2}, {0, 2, 1}, BLACK};
    struct game game;
    struct problem problem;
    game_init(&game, &rules, OPENING_FREE, NULL);
    assert_false(referee_set_up(&game, &diagram, &problem));
    assert_string_equal(problem.text, "h8 already has a stone");
    diagram.counts[WHITE] = 0;
    assert_true(referee_set_up(&game, &diagram, &problem));
    assert_true(referee_play(&game, action_move(point_named("a1")), &problem));
    assert_int_equal(board_get(&game.board, point_named("a1")), BLACK);
    game_rewind(&game, 0);
    assert_int_equal(game.board.stones, 2);
    assert_int_equal(game_turn(&game).color, BLACK);
    assert_true(point_is_pass(game_last_point(&game)));
    game_free(&game);
}

TEST(a_point_has_one_mark_and_a_copy_has_its_own)
{
    struct record record;
    struct record copy;
    load(&record, "h8");
    tree_set_comment(&record.tree, TREE_ROOT, " one \n\n two\x1b\n");
    tree_set_shape(&record.tree, TREE_ROOT, point_named("a1"), SHAPE_CIRCLE);
    tree_set_label(&record.tree, TREE_ROOT, point_named("a1"), "A");
    record_copy(&copy, &record);
    tree_set_shape(&record.tree, TREE_ROOT, point_named("a1"), SHAPE_NONE);
    tree_set_label(&record.tree, TREE_ROOT, point_named("a1"), "");
    assert_null(tree_marks(&record.tree, TREE_ROOT));
    record_free(&record);
    const struct tree_mark *mark = tree_marks(&copy.tree, TREE_ROOT);
    assert_int_equal(mark->shape, SHAPE_CIRCLE);
    assert_string_equal(tree_label(&copy.tree, mark), "A");
    assert_null(tree_next_mark(&copy.tree, mark));
    assert_string_equal(tree_comment(&copy.tree, TREE_ROOT), "one\n\ntwo?");
    record_free(&copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_move_makes_a_branch_and_a_known_one_follows_it),
        cmocka_unit_test(branches_are_promoted_and_deleted_in_any_place),
        cmocka_unit_test(a_resignation_stands_unless_the_main_line_ends_on_the_board),
        cmocka_unit_test(a_diagram_and_its_turn_outlast_a_rewind),
        cmocka_unit_test(a_point_has_one_mark_and_a_copy_has_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
