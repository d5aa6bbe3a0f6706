/* Files as other programs wrote them. */
#include <glob.h>

#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/unit/game/tsv.h"
#include "tests/unit/record/records.h"

#define RECORDS SHARED_DATA_DIR "/records"

enum { FILE_NAME, RULE, SIZE, STONES, OPENING_STONES, WINNER, ENDING };

static bool ends_on_the_board(const char *ending)
{
    return strncmp(ending, "five", strlen("five")) == 0 || strstr(ending, "overline-win") ||
           strstr(ending, "full-board");
}

static void assert_as_indexed(char *const *cells, const struct record *record)
{
    const char *expected = ends_on_the_board(cells[ENDING]) ? cells[WINNER] : "open";
    if (strcmp(record_result_name(record), expected) != 0)
        fail_because("%s is %s, not %s", cells[FILE_NAME], expected, record_result_name(record));
    assert_string_equal(RULE_NAMES[record->game.board.rules.rule], cells[RULE]);
    assert_int_equal(record->game.board.rules.width, strtol(cells[SIZE], NULL, 10));
    assert_int_equal(record->game.ply, strtol(cells[STONES], NULL, 10));
}

TEST(each_gomocup_game_ends_as_its_index_says)
{
    struct tsv tsv = tsv_open("records/psq/index.tsv");
    int refused = 0;
    while (tsv_next(&tsv)) {
        struct buffer file = {0};
        struct record record;
        struct problem problem;
        scratch_read(path_join(&(struct path){RECORDS "/psq"}, tsv.cells[FILE_NAME]).text, &file);
        bool is_read = record_read(file.bytes, file.length, NULL, &record, &problem);
        assert_int_equal(is_read, !strstr(tsv.cells[ENDING], "illegal"));
        if (is_read)
            assert_as_indexed(tsv.cells, &record);
        else
            assert_contains(problem.text,
                            strstr(problem.text, "off the") ? ": move " : "has a stone");
        refused += !is_read;
        record_free(&record);
        buffer_free(&file);
    }
    assert_int_equal(tsv.rows, 405);
    assert_int_equal(refused, 16);
}

static const char *summary_of_file(const char *path)
{
    struct buffer file = {0};
    scratch_read(path, &file);
    const char *text = summary_of(file.bytes, file.length, NULL);
    buffer_free(&file);
    return text;
}

static const char *main_line_of(const char *path)
{
    struct buffer file = {0};
    scratch_read(path, &file);
    const char *moves = converted(file.bytes, RECORD_POS);
    buffer_free(&file);
    return moves;
}

TEST(every_sgf_file_loads)
{
    glob_t files;
    assert_int_equal(glob(RECORDS "/sgf/*.sgf", 0, NULL, &files), 0);
    assert_int_equal(files.gl_pathc, 22);
    for (size_t i = 0; i < files.gl_pathc; i++)
        assert_lacks(summary_of_file(files.gl_pathv[i]), "error: ");
    globfree(&files);
}

TEST(the_awkward_files_give_the_right_games)
{
    assert_contains(main_line_of(RECORDS "/sgf/big_tree_gb2312.sgf"), "h8h9h11h12i10");
    assert_contains(summary_of_file(RECORDS "/sgf/big_tree_gb2312.sgf"), "连珠开局分析");
    assert_string_equal(main_line_of(RECORDS "/sgf/gbk_labelled_utf8.sgf"), "h8i8g7\n");
    assert_contains(summary_of_file(RECORDS "/sgf/collection_two_games.sgf"),
                    "k8 (j6) (k5) j6 i8 | ");
    assert_contains(summary_of_file(RECORDS "/sgf/gm4_five_games_one_node.sgf"),
                    "| rule=renju date=2018-04-19 black=Yixin white=Qi%20Guan result=draw");
    assert_contains(summary_of_file(RECORDS "/psq/other/piskvork_1x0-16.psq"),
                    "black=pisq7.exe white=renjusolver.ZIP result=white reason=line");
    assert_string_equal(summary_of_file(SHARED_DATA_DIR "/inputs/caro-exactly-five.sgf"),
                        "rule=caro5 a8 a15 b8 c15 c8 e15 e8 g15 f8 i15 d8 k15");
    assert_contains(summary_of_file(RECORDS "/made-up-playok.txt"),
                    "black=a white=b result=black reason=line h8 h6 j8 keep g6 f8");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gomocup_game_ends_as_its_index_says),
        cmocka_unit_test(every_sgf_file_loads),
        cmocka_unit_test(the_awkward_files_give_the_right_games),
    };
    return tsv_data_is_present() ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_SKIPPED;
}
