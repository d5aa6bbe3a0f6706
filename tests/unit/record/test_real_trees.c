/* Libraries, positions, collections and trees as other programs wrote them. */
#include <glob.h>

#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/unit/game/tsv.h"
#include "tests/unit/record/records.h"
#include "tests/unit/record/trees.h"

#define RECORDS SHARED_DATA_DIR "/records"

struct counts {
    int moves;
    int passes;
    int comments;
    int labels;
    int depth;
};

static struct counts count(const struct tree *tree)
{
    struct counts counts = {0};
    for (int node = TREE_ROOT; node != NO_NODE; node = tree_next(tree, node)) {
        int depth = tree_depth(tree, node);
        counts.depth = depth > counts.depth ? depth : counts.depth;
        counts.moves += node != TREE_ROOT;
        counts.passes += node != TREE_ROOT && point_is_pass(tree_action(tree, node).at);
        counts.comments += *tree_comment(tree, node) != '\0';
        for (const struct tree_mark *mark = tree_marks(tree, node); mark;
             mark = tree_next_mark(tree, mark))
            counts.labels += *tree_label(tree, mark) != '\0';
    }
    return counts;
}

static void parse(const struct buffer *file, struct record *record)
{
    struct problem problem;
    if (!record_read(file->bytes, file->length, NULL, record, &problem))
        fail_because("%s", problem.text);
}

static void load(const char *folder, const char *name, struct record *record)
{
    struct buffer path = {0};
    struct buffer file = {0};
    buffer_printf(&path, RECORDS "/%s/%s", folder, name);
    scratch_read(path.bytes, &file);
    parse(&file, record);
    buffer_free(&file);
    buffer_free(&path);
}

static void assert_main_line(const struct record *record, const char *expected)
{
    struct buffer line = {0};
    for (int i = 0; i < record->game.action_count; i++)
        buffer_printf(&line, "%s%s", i ? " " : "", point_name(record->game.actions[i].at).text);
    assert_string_equal(buffer_text(&line), expected);
    buffer_free(&line);
}

TEST(each_library_holds_what_its_table_says)
{
    enum { NAME, NODES = 3, COMMENTS = 5, LABELS, PASSES, DEPTH, FIRST_LINE };
    struct tsv tsv = tsv_open("records/renlib/expected.tsv");
    while (tsv_next(&tsv)) {
        struct record record;
        load("renlib", tsv.cells[NAME], &record);
        struct counts counts = count(&record.tree);
        assert_int_equal(counts.moves, strtol(tsv.cells[NODES], NULL, 10));
        assert_int_equal(counts.comments, strtol(tsv.cells[COMMENTS], NULL, 10));
        assert_int_equal(counts.labels, strtol(tsv.cells[LABELS], NULL, 10));
        assert_int_equal(counts.passes, strtol(tsv.cells[PASSES], NULL, 10));
        assert_int_equal(counts.depth, strtol(tsv.cells[DEPTH], NULL, 10));
        assert_main_line(&record, tsv.cells[FIRST_LINE]);
        record_free(&record);
    }
    assert_int_equal(tsv.rows, 15);
}

TEST(each_binary_position_has_its_moves)
{
    enum { NAME, LINE = 2 };
    struct tsv tsv = tsv_open("records/pos-binary/expected.tsv");
    while (tsv_next(&tsv)) {
        struct record record;
        load("pos-binary", tsv.cells[NAME], &record);
        assert_main_line(&record, tsv.cells[LINE]);
        record_free(&record);
    }
    assert_int_equal(tsv.rows, 6);
}

static int count_games(const char *path)
{
    const struct record_options standard = {.has_rule = true, .rule = RULE_STANDARD};
    struct buffer file = {0};
    scratch_read(path, &file);
    const char *games = summary_of(file.bytes, file.length, &standard);
    buffer_free(&file);
    assert_lacks(games, "error: ");
    int count = 1;
    for (; (games = strchr(games, '|')); games++)
        count++;
    return count;
}

TEST(a_collection_has_one_game_a_line)
{
    assert_int_equal(count_games(RECORDS "/move-lists/261_games.txt"), 261);
    assert_int_equal(count_games(RECORDS "/move-lists/91_games.txt"), 91);
}

TEST(every_variation_of_the_real_sgf_files_survives_a_round_trip)
{
    glob_t files;
    int moves = 0;
    assert_int_equal(glob(RECORDS "/sgf/*.sgf", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        struct record record;
        load("sgf", strrchr(files.gl_pathv[i], '/') + 1, &record);
        assert_true(tree_reads_back(&record, RECORD_SGF));
        if (record_needs_tree_text(&record))
            assert_true(tree_reads_back(&record, RECORD_TEXT));
        moves += strstr(files.gl_pathv[i], "big_tree") ? count(&record.tree).moves : 0;
        record_free(&record);
    }
    globfree(&files);
    assert_int_equal(moves, 31960 + 15538); /* the B and W properties of the two big trees */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_library_holds_what_its_table_says),
        cmocka_unit_test(each_binary_position_has_its_moves),
        cmocka_unit_test(a_collection_has_one_game_a_line),
        cmocka_unit_test(every_variation_of_the_real_sgf_files_survives_a_round_trip),
    };
    return tsv_data_is_present() ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_SKIPPED;
}
