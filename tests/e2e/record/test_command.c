/* `fiveline record`, as a shell runs it. */
#include "client/record/record_file.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define RECORD(...) ARGV(PROGRAM, "record", __VA_ARGS__)

static const char PROGRAM[] = PROGRAM_DIR "/fiveline";

static void assert_run(const char *const *argv, const char *input, int status, const char *output,
                       const char *part_of_errors)
{
    struct run_result result = process_run(argv, input);
    assert_string_equal(buffer_text(&result.output), output);
    if (*part_of_errors)
        assert_contains(buffer_text(&result.errors), part_of_errors);
    else
        assert_string_equal(buffer_text(&result.errors), "");
    assert_int_equal(result.status, status);
    run_result_free(&result);
}

TEST(check_gives_the_boards_result_under_the_rule_it_is_told)
{
    const char *moves = "d8 a1 e8 a3 f8 a5 h8 a7 i8 a9 g8";
    assert_run(RECORD("check", moves), "", 0, "result=black moves=11 reason=line\n", "");
    assert_run(RECORD("check", "--rule", "standard", "-"), moves, 0, "result=open moves=11\n", "");
    assert_run(RECORD("check", "-", "--rule=renju"), moves, 0,
               "result=white moves=11 reason=foul foul=overline\n", "");
    assert_run(RECORD("check", "-"), "(;RE[W+R];B[hh])", 0,
               "result=open moves=1 claimed=white reason=resign\n", "");
}

TEST(a_bad_game_or_file_fails_the_run_and_the_others_are_done)
{
    assert_run(RECORD("check", "-"), "h8i9\nh8h8\na1b2c3\n", 1,
               "result=open moves=2\nresult=open moves=3\n",
               "standard input: game 2: line 2: move 2: h8 already has a stone\n");
    assert_run(RECORD("check", "g1.sgf", "h8"), "", 1, "result=open moves=1\n",
               "g1.sgf: No such file");
    assert_run(RECORD("check", "/"), "", 1, "", "/: Is a directory");
    assert_run(RECORD("check", "h8 i"), "", 1, "", "move 2: a move looks like h8");
    assert_run(RECORD("check", "-"), "fiveline/1 size=3 a1 b1 a2 b2 a3 b3", 1, "", "move 6");
}

TEST(convert_says_what_it_leaves_out_or_cannot_hold)
{
    assert_run(RECORD("convert", "-", "--to", "pos"), "1. h8 h6 2. j8 white 3. -- g6", 0,
               "h8h6j8g6\n", "no place for the opening's decisions");
    assert_run(RECORD("convert", "(;B[hh](;W[ig])(;W[hg]C[better]))", "--to", "pos"), "", 0,
               "h8i9\n", "pos has no place for variations or comments");
    assert_run(RECORD("convert", "h8 pass", "--to", "psq"), "", 1, "", "move 2 is a pass");
    const char *psq = "Piskvorky 15x15, 0:0, 0\r\n1,15,0\r\n?\r\n?\r\n-1\r\n0,Freestyle\r\n";
    assert_run(RECORD("convert", "-", "--to", "psq"), "(;B[ao])(;B[hh])", 1, psq, "--game");
    assert_run(RECORD("convert", "-", "--to", "psq", "--game", "2"), "(;B[hh])(;B[ao])", 0, psq,
               "");
    assert_run(RECORD("check", "-", "--game", "3"), "(;B[hh])(;B[ao])", 1, "",
               "the last is game 2");
}

TEST(show_draws_the_last_position)
{
    assert_run(RECORD("show", "-"), "fiveline/1 size=3 black=ann symbols=●,o a1 b1 a2 b2 a3", 0,
               "● black: ann\n"
               "o white\n"
               "  3 [●] .  .\n"
               "  2 [●] o  .\n"
               "  1 [●] o  .\n"
               "     a  b  c\n"
               "result=black moves=5 reason=line\n",
               "");
}

#define TO_TEXT(...) RECORD("convert", "-", "--to", __VA_ARGS__)
#define NAMED(names) "fiveline/1 rule=freestyle size=15\n" names " result=open\n"

TEST(a_guessed_encoding_is_named_and_can_be_overruled)
{
    assert_run(TO_TEXT("text"), "(;PB[\xdf\xed])", 0, NAMED("black=唔"),
               "standard input: the record was read as GBK, which is a guess; if names or comments "
               "look wrong, give --encoding NAME\n");
    assert_run(TO_TEXT("text", "--game", "1"), "(;PB[\xba\xda]PW[Jos\xe9])", 0,
               NAMED("black=黑 white=José"), "read as GBK and Windows-1252,");
    assert_run(TO_TEXT("text"), "(;CA[gb2312]PB[\xc9\xbd])", 0, NAMED("black=ɽ"), "read as UTF-8,");
    assert_run(TO_TEXT("text"), "(;CA[UTF-8]PB[黑])", 0, NAMED("black=黑"), "");
    assert_run(TO_TEXT("text"), "(;CA[cp1251]PB[\xdf\xed])", 0, NAMED("black=Ян"), "");
    assert_run(TO_TEXT("text", "--encoding", "cp1251"), "(;CA[latin1]PB[\xdf\xed])", 0,
               NAMED("black=Ян"), "");
    assert_run(RECORD("check", "-", "--encoding", "utf-8"), "h8\n{\xdf}", 1, "",
               "line 2: these bytes are not in utf-8");
    assert_run(RECORD("check", "h8", "--encoding", "klingon"), "", 2, "", "no encoding is called");
}

TEST(replay_takes_an_encoding_too)
{
    struct path folder = scratch_make();
    struct path file = scratch_write(&folder, "game.sgf", "(;PB[\xdf\xed]PW[b];B[hh])");
    setenv("XDG_DATA_HOME", folder.text, 1);
    setenv("XDG_STATE_HOME", folder.text, 1);
    struct run_result result = process_run(ARGV(PROGRAM, "replay", file.text), "");
    assert_contains(result.errors.bytes, "read as GBK, which is a guess");
    run_result_free(&result);
    result = process_run(ARGV(PROGRAM, "replay", file.text, "--encoding", "cp1251"), "");
    assert_string_equal(result.errors.bytes, "");
    assert_contains(result.output.bytes, "Ян");
    run_result_free(&result);
    scratch_remove(&folder);
}

TEST(wrong_usage_exits_with_2)
{
    assert_run(RECORD("check"), "", 2, "", "name a file");
    assert_run(RECORD("convert", "h8"), "", 2, "", "needs --to");
    assert_run(RECORD("convert", "h8", "--to", "pgn"), "", 2, "", "--to is text, pos, sgf or psq");
    assert_run(RECORD("check", "h8", "--size", "2"), "", 2, "", "3 to 100");
    assert_run(RECORD("check", "h8", "--bogus"), "", 2, "", "no option --bogus");
    assert_run(RECORD("print", "h8"), "", 2, "", "check, convert, list or show");
}

TEST(saving_goes_by_the_files_ending_and_overwrites_nothing)
{
    struct path folder = scratch_make();
    struct path file = path_join(&folder, "game.SGF");
    struct record record;
    struct record_report report = {0};
    struct problem problem;
    assert_true(record_file_load("h8 i9", 1, NULL, &record, &report, &problem));
    record_report_free(&report);
    assert_true(record_file_save(file.text, &record, &problem));
    game_rewind(&record.game, 1);
    assert_false(record_file_save(file.text, &record, &problem));
    assert_contains(problem.text, "already such a file");

    struct buffer saved = {0};
    scratch_read(file.text, &saved);
    assert_contains(saved.bytes, ";B[hh];W[ig])");
    buffer_free(&saved);
    record_free(&record);
    scratch_remove(&folder);
}

TEST(a_game_that_goes_wrong_is_shown_as_far_as_it_goes)
{
    const char *game = "Piskvorky 3x3, 11:11, 0\n1,1,0\n2,2,0\n1,1,0\n-1\n";
    const char *fault = "line 4: move 3: a3 already has a stone";
    assert_run(RECORD("check", "-"), game, 1, "", fault);
    assert_run(RECORD("convert", "-", "--to", "sgf"), game, 1, "", fault);
    assert_run(RECORD("show", "-", "--ascii"), game, 0,
               "X black\nO white\n  3  X  .  .\n  2  . (O) .\n  1  .  .  .\n     a  b  c\n"
               "result=open moves=2\n",
               fault);
}

TEST(the_moves_after_an_unclaimed_foul_are_kept)
{
    const char *game = "(;RU[Renju];B[fh];W[aa];B[gh];W[ac];B[hj];W[ae];B[hi];W[ag];B[hh];W[eh])";
    assert_run(RECORD("check", "-"), game, 1, "", "move 9 was a foul");
    assert_run(TO_TEXT("text"), game, 0,
               "fiveline/1 rule=renju size=15\nresult=open\nf8 a15 g8 a13 h6 a11 h7 a9 h8 e8\n",
               "move 9 was a foul");
}

TEST(list_numbers_the_games_that_each_line_keeps_apart)
{
    const char *games = "h8 i9 j10\nf6 g6 h7\n";
    assert_run(RECORD("check", "-"), games, 0, "result=open moves=6\n", "--each-line");
    assert_run(RECORD("list", "-", "--each-line"), games, 0,
               "  1  open     3 moves  h8 i9 j10\n  2  open     3 moves  f6 g6 h7\n", "");
    assert_run(RECORD("list", "(;PB[ann]PW[bob]RE[W+R]DT[2026-01-02];B[hh];W[aa])"), "", 0,
               "  1  white    2 moves  2026-01-02  ann - bob\n", "");
    assert_run(RECORD("list", "https://www.playok.com/p/?g=gm123"), "", 1, "",
               "only the game's id");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(check_gives_the_boards_result_under_the_rule_it_is_told),
        cmocka_unit_test(a_bad_game_or_file_fails_the_run_and_the_others_are_done),
        cmocka_unit_test(convert_says_what_it_leaves_out_or_cannot_hold),
        cmocka_unit_test(show_draws_the_last_position),
        cmocka_unit_test(a_guessed_encoding_is_named_and_can_be_overruled),
        cmocka_unit_test(replay_takes_an_encoding_too),
        cmocka_unit_test(wrong_usage_exits_with_2),
        cmocka_unit_test(saving_goes_by_the_files_ending_and_overwrites_nothing),
        cmocka_unit_test(a_game_that_goes_wrong_is_shown_as_far_as_it_goes),
        cmocka_unit_test(the_moves_after_an_unclaimed_foul_are_kept),
        cmocka_unit_test(list_numbers_the_games_that_each_line_keeps_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
