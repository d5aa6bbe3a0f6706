#include "tests/unit/record/trees.h"

#include "common/record/reader.h"
#include "tests/support/test.h"

static void assert_same_marks(const struct tree *a, int in_a, const struct tree *b, int in_b)
{
    const struct tree_mark *read = tree_marks(b, in_b);
    for (const struct tree_mark *mark = tree_marks(a, in_a); mark; mark = tree_next_mark(a, mark)) {
        assert_non_null(read);
        assert_true(point_equal(mark->at, read->at));
        assert_int_equal(mark->shape, read->shape);
        assert_string_equal(tree_label(a, mark), tree_label(b, read));
        read = tree_next_mark(b, read);
    }
    assert_null(read);
}

/* Depth first, the depths give the shape. */
static void assert_same_tree(const struct tree *a, const struct tree *b)
{
    int in_b = TREE_ROOT;
    for (int in_a = TREE_ROOT; in_a != NO_NODE; in_a = tree_next(a, in_a)) {
        assert_int_not_equal(in_b, NO_NODE);
        assert_int_equal(tree_depth(a, in_a), tree_depth(b, in_b));
        assert_int_equal(in_a == a->start, in_b == b->start);
        assert_string_equal(tree_comment(a, in_a), tree_comment(b, in_b));
        assert_same_marks(a, in_a, b, in_b);
        if (in_a != TREE_ROOT) {
            struct action action = tree_action(a, in_a);
            assert_int_equal(tree_find(b, tree_parent(b, in_b), &action), in_b);
        }
        in_b = tree_next(b, in_b);
    }
    assert_int_equal(in_b, NO_NODE);
}

bool tree_reads_back(const struct record *record, enum record_format format)
{
    struct buffer file = {0};
    struct record read;
    struct problem problem;
    if (!record_write(&file, record, format, &problem))
        return false;
    if (!record_read(file.bytes, file.length, NULL, &read, &problem))
        fail_because("%s in\n%s", problem.text, file.bytes);
    const struct board *board = &record->game.board;
    assert_memory_equal(board->colors, read.game.board.colors,
                        (size_t)(board->rules.width * board->rules.height));
    assert_int_equal(record->game.setup_count, read.game.setup_count);
    assert_int_equal(record->game.setup_turn, read.game.setup_turn);
    assert_same_tree(&record->tree, &read.tree);
    record_free(&read);
    buffer_free(&file);
    return true;
}
