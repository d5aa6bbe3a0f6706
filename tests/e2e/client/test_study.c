/* The analysis board and the spectators' bar, in both modes. */
#include <glob.h>
#include <signal.h>
#include <stdio.h>

#include "tests/e2e/client/match.h"

#define ANALYSE(...) ARGV(CLIENT, "analyse", __VA_ARGS__)

#define LOST_GAME "h8 a1 i8 a3 j8 a5 k8 a7 l8"

/* The one study that has been kept. */
static struct value kept_path(void)
{
    glob_t found;
    struct value path;
    assert_int_equal(glob(home_path(".local/share/fiveline/studies/*").text, 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    snprintf(path.text, sizeof path.text, "%s", found.gl_pathv[0]);
    globfree(&found);
    return path;
}

TEST(branches_are_made_walked_promoted_and_deleted)
{
    assert_run(ANALYSE("h8 i9 j10"),
               "/engine off\n/go 1\ng7 f6\n/main\n1\n/down\n/down\n/promote\n/promote\n/back\n"
               "2\n/delete\n/live\n",
               ARGV("Move 3 of 3.", "Move 1 of 3.", "Move 3 of 3, in a variation. Black played F6",
                    "Move 1 of 3.", "Branches 1:I9, 2:G7.", "White played I9",
                    "variation. White played G7", "the last branch", "Move 2 of 3. White played G7",
                    "main line already", "Branches 1:G7, 2:I9.", "Move 3 of 3. Black played F6",
                    "Your notes are in"));
}

TEST(notes_are_kept_unasked_and_open_where_they_were_left)
{
    assert_run(ARGV(CLIENT, "analyze"),
               "/engine off\nh8 i9\n/back\ng7\n/comment Ünusual; (really)\n/comment and "
               "more\n/mark a1 q\n",
               ARGV("Your notes are in"));
    struct value path = kept_path();
    assert_run(ARGV(CLIENT), "/studies\n", ARGV(path.text));
    assert_run(ANALYSE(path.text), "/engine off\n/back\n2\nf6\n",
               ARGV("Branches 1:I9, 2:G7.", "Comment: Ünusual; (really)\nComment: and more",
                    "Marks: q at A1."));
    assert_string_equal(kept_path().text, path.text);
}

TEST(notes_that_cannot_be_written_are_printed)
{
    assert_run(ARGV(CLIENT), "", ARGV("Analysis board"));
    struct path folder = home_path(".local/share/fiveline");
    scratch_write(&folder, "studies", "in the way");
    assert_run(ARGV(CLIENT, "analyse"), "/engine off\nh8\n/comment precious\n",
               ARGV("Here are your notes", "precious"));
}

TEST(a_study_replaces_only_the_file_that_it_saved)
{
    struct buffer input = {0};
    struct path mine = home_path("mine.sgf");
    struct path home = home_path("");
    struct path other = scratch_write(&home, "other.sgf", "mine too");
    buffer_printf(&input, "/engine off\nh8\n/save %s\ni9\n/save\n/save %s\n", mine.text,
                  other.text);
    assert_run(ARGV(CLIENT, "analyse"), input.bytes,
               ARGV("Saved as", "Saved as", "already such a file"));
    assert_run(ARGV(CLIENT, "replay", mine.text), "", ARGV("Move 0 of 2"));
    buffer_free(&input);
}

TEST(a_diagram_is_set_up_analysed_and_played_on_from)
{
    assert_run(
        ANALYSE("--size", "9"),
        "/engine off\n/white\na1 a2 a3 a4\nb1\nb1\n/done\n/black e5 e6\n/empty e6\n/turn white\n"
        "/engine 1\n/play 1\na5\n",
        ARGV("White to move", "White has a forced win", "A   0%  A5", "6. ann played A5",
             "ann (White) wins", "!Sorry", "!played E5"));
}

TEST(moves_that_no_referee_would_allow_are_analysed_and_played_on_from_as_a_diagram)
{
    assert_run(ANALYSE("a9 pass a8 pass a7 e5 a6 pass", "--size", "9"), "/play 1\na5\n",
               ARGV("Black has a forced win", "A 100%  A5", "ann (Black) wins", "!Sorry"));
}

TEST(a_replay_points_to_the_variations_that_it_does_not_show)
{
    struct run_result run =
        process_run(ARGV(CLIENT, "replay", "(;GM[4];B[hh](;W[ii])(;W[gg]C[better]))"),
                    "/next\n/analyse\n/engine off\n2\n");
    assert_contains(run.errors.bytes, "it has variations, which /analyse shows");
    assert_contains(run.output.bytes, "Comment: better");
    run_result_free(&run);
}

TEST(swaps_and_offered_fifths_get_scores)
{
    assert_run(
        ANALYSE("--rule", "renju", "--opening", "rif"),
        "/engine off\nh8 h9 h10\n/engine\n/engine\nkeep\ni9\ng9 a1\n/engine\nb\n/back 2\na b\n",
        ARGV("White chooses keep or swap", "For the chooser: keep", "Black offers 2",
             "White should pick A1", "Black played A1", "Decided: offer", "White should pick"));
}

TEST(a_review_is_saved_with_the_game_and_its_mistake_can_be_retried)
{
    struct buffer input = {0};
    struct path saved = home_path("reviewed.sgf");
    buffer_printf(&input, "/review\n/save %s\n/retry 1\n", saved.text);
    assert_run(ARGV(CLIENT, "replay", "a1 b1 a2 b2 c1 b3", "--size", "3"), input.bytes,
               ARGV("Saved as", "ann (you) is Black", "4. ai-1 played B2", "Your move"));
    assert_run(
        ANALYSE(saved.text), "/engine off\n/go 4\n/mistake\n/down\n",
        ARGV("Comment: Review: a mistake, which lost the game. Black missed a forced win: A3. "
             "After C1, White wins by force: B3.",
             "in a variation. Black played A3"));
    buffer_free(&input);
}

TEST(one_key_opens_the_board_which_letters_the_engines_moves_and_survives_a_hang_up)
{
    struct viewer viewer =
        viewer_start(ARGV(CLIENT, "replay", LOST_GAME, "--until", "6"), ROWS, COLUMNS);
    viewer_await(&viewer, "Move 6 of 9");
    viewer_type(&viewer, "+");
    viewer_await(&viewer, "Black has a forced win");
    viewer_await(&viewer, "─A─");
    viewer_press(&viewer, VTERM_KEY_LEFT);
    viewer_type(&viewer, "g8\r/comment the only way\r/numbers\r");
    viewer_await(&viewer, "(6)1─3─5");
    viewer_press(&viewer, VTERM_KEY_UP);
    viewer_await(&viewer, "Move 6 of 9. White played A5");
    viewer_type(&viewer, "\t");
    viewer_press(&viewer, VTERM_KEY_RIGHT);
    viewer_press(&viewer, VTERM_KEY_ENTER);
    viewer_await(&viewer, "Black played B5");
    kill(viewer.pid, SIGHUP);
    viewer_finish(&viewer);

    struct buffer kept = {0};
    scratch_read(kept_path().text, &kept);
    assert_contains(kept.bytes, "the only way");
    assert_contains(kept.bytes, "b5");
    buffer_free(&kept);
}

TEST(a_spectator_turns_on_the_bar)
{
    struct match match = match_prepare("bob");
    peer_must(&match.bob, "CREATE moves=h8,a1,i8,a3,j8,a5");
    peer_must(&match.bob, "JOIN 1 guest=cat");
    match_run(&match, "watch", "/bar");
    viewer_type(&match.ann, "/bar\r");
    viewer_await(&match.ann, "Black has a forced win.");
    viewer_type(&match.ann, "/bar\r");
    viewer_await_gone(&match.ann, "forced win");
    match_stop(&match);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(branches_are_made_walked_promoted_and_deleted),
        HOME_TEST(notes_are_kept_unasked_and_open_where_they_were_left),
        HOME_TEST(notes_that_cannot_be_written_are_printed),
        HOME_TEST(a_study_replaces_only_the_file_that_it_saved),
        HOME_TEST(a_diagram_is_set_up_analysed_and_played_on_from),
        HOME_TEST(moves_that_no_referee_would_allow_are_analysed_and_played_on_from_as_a_diagram),
        HOME_TEST(a_replay_points_to_the_variations_that_it_does_not_show),
        HOME_TEST(swaps_and_offered_fifths_get_scores),
        HOME_TEST(a_review_is_saved_with_the_game_and_its_mistake_can_be_retried),
        HOME_TEST(one_key_opens_the_board_which_letters_the_engines_moves_and_survives_a_hang_up),
        HOME_TEST(a_spectator_turns_on_the_bar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
