#include "common/base/memory.h"
#include "server/engine/five/engine.h"
#include "server/engine/training/model.h"
#include "server/engine/training/training.h"
#include "server/engine/training/weights_file.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/unit/five/boards.h"

#include <unistd.h>

struct desk {
    struct path folder;
    FILE *progress;
    struct problem problem;
};

static int set_up(void **state)
{
    struct desk *desk = memory_alloc(1, sizeof *desk);
    desk->folder = scratch_make();
    desk->progress = tmpfile();
    *state = desk;
    return 0;
}

static int tear_down(void **state)
{
    struct desk *desk = *state;
    fclose(desk->progress);
    scratch_remove(&desk->folder);
    free(desk);
    return 0;
}

static bool play(struct desk *desk, const struct path *games, int count)
{
    struct selfplay_options options = {.games_path = games->text, .games = count, .nodes = 50};
    return selfplay_run(&options, desk->progress, &desk->problem);
}

static bool train(struct desk *desk, const struct path *games, const struct path *weights)
{
    struct training_options options = {
        .games_paths = (const char *[]){games->text},
        .games_path_count = 1,
        .weights_path = weights->text,
        .epochs = 3,
    };
    return training_run(&options, desk->progress, &desk->problem);
}

static void assert_same_content(const struct path *one, const struct path *other)
{
    struct buffer contents[2] = {0};
    scratch_read(one->text, &contents[0]);
    scratch_read(other->text, &contents[1]);
    assert_int_equal(contents[0].length, contents[1].length);
    assert_memory_equal(contents[0].bytes, contents[1].bytes, contents[0].length);
    buffer_free(&contents[0]);
    buffer_free(&contents[1]);
}

TEST(self_play_stopped_in_mid_line_carries_on_to_the_same_games)
{
    struct desk *desk = *state;
    struct path whole = path_join(&desk->folder, "whole");
    struct path resumed = path_join(&desk->folder, "resumed");
    assert_true(play(desk, &whole, 4));
    assert_true(play(desk, &resumed, 1));
    assert_int_equal(truncate(resumed.text, 30), 0);
    assert_true(play(desk, &resumed, 2));
    FILE *file = fopen(resumed.text, "a");
    fputs("freestyle 15 1 h8 i", file);
    fclose(file);
    assert_true(play(desk, &resumed, 4));
    assert_same_content(&whole, &resumed);
}

TEST(self_play_leaves_a_file_of_something_else_alone)
{
    struct desk *desk = *state;
    const char *texts[] = {"shopping list\n", "no end of line"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        struct path notes = scratch_write(&desk->folder, "notes", texts[i]);
        struct path copy = scratch_write(&desk->folder, "copy", texts[i]);
        assert_false(play(desk, &notes, 1));
        assert_contains(desk->problem.text, "notes:1: a game starts with its rule");
        assert_same_content(&notes, &copy);
    }
}

static struct loss loss_of(struct model *model, const struct dataset *dataset)
{
    struct loss loss = {0};
    for (size_t i = 0; i < dataset->count; i++)
        model_test(model, dataset, i, &loss);
    return loss;
}

TEST(training_from_nothing_repeats_and_learns_moves_of_games_that_it_never_saw)
{
    struct desk *desk = *state;
    struct path games = path_join(&desk->folder, "games");
    struct path first = path_join(&desk->folder, "first");
    struct path second = path_join(&desk->folder, "second");
    assert_true(play(desk, &games, 20));
    assert_true(train(desk, &games, &first));
    assert_true(train(desk, &games, &second));
    assert_same_content(&first, &second);

    struct dataset training = {0};
    struct dataset held_out = {0};
    struct weights weights;
    assert_true(dataset_read(games.text, &training, &held_out, &desk->problem));
    assert_true(weights_read(first.text, &weights, &desk->problem));
    struct model *model = model_new();
    model_randomise(model, &(struct random){0});
    double before = loss_of(model, &held_out).move;
    model_import(model, &weights);
    assert_true(loss_of(model, &held_out).move < before);
    model_free(model);
    dataset_free(&training);
    dataset_free(&held_out);
}

/* The model with the built-in weights, and one position of Renju with white to move. */
static struct model *study_one_position(struct desk *desk, struct dataset *dataset)
{
    struct path games =
        scratch_write(&desk->folder, "one", "renju 15 1 h8 h9 j10 i9 g9 i7:-40\r\n\n");
    assert_true(dataset_read(games.text, dataset, dataset, &desk->problem));
    assert_int_equal(dataset->count, 1);
    struct model *model = model_new();
    model_import(model, &WEIGHTS_BUILT_IN);
    return model;
}

TEST(the_engine_scores_a_position_as_the_model_that_was_trained_does)
{
    struct dataset dataset = {0};
    struct model *model = study_one_position(*state, &dataset);
    struct board board = boards_from_moves(RULE_RENJU, 15, "h8 h9 j10 i9 g9");
    struct five_engine *engine = five_engine_new(0);
    struct nnue_layer hidden;
    five_engine_load(engine, &board, WHITE);
    int score =
        nnue_evaluate(&engine->nnue, &engine->search.frames[0].accumulator, SIDE_WHITE, &hidden);
    assert_float_equal((float)score, model_test(model, &dataset, 0, &(struct loss){0}), 15);
    five_engine_free(engine);
    model_free(model);
    dataset_free(&dataset);
}

TEST(studying_a_position_lowers_both_its_losses)
{
    struct dataset dataset = {0};
    struct model *model = study_one_position(*state, &dataset);
    struct loss before = loss_of(model, &dataset);
    for (int step = 0; step < 10; step++) {
        model_train(model, &dataset, 0, &(struct loss){0});
        model_step(model, 0.0001F);
    }
    struct loss after = loss_of(model, &dataset);
    assert_true(after.score < before.score);
    assert_true(after.move < before.move);
    model_free(model);
    dataset_free(&dataset);
}

TEST(bad_games_are_named_by_line_and_no_weights_are_written)
{
    static const char *const CASES[][2] = {
        {"caro 15 1 h8:0\nchess 8 1 e4\n", "games:2: a game starts with"},
        {"caro 15 1 h8 p1\n", "games:1: move 2 is not a point"},
        {"caro 15 1 h8:much\n", "games:1: move 1 is not a point"},
        {"caro 15 1 h8 h8\n", "games:1: move 2 is on a stone"},
        {"", "no position to learn from"},
    };
    struct desk *desk = *state;
    struct path weights = path_join(&desk->folder, "unwritten");
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct path games = scratch_write(&desk->folder, "bad-games", CASES[i][0]);
        assert_false(train(desk, &games, &weights));
        assert_contains(desk->problem.text, CASES[i][1]);
        assert_int_not_equal(access(weights.text, F_OK), 0);
    }
}

TEST(weights_come_back_from_their_file_and_wrong_ones_are_refused)
{
    struct desk *desk = *state;
    struct path path = path_join(&desk->folder, "weights");
    struct weights weights;
    assert_true(weights_write(path.text, &WEIGHTS_BUILT_IN, &desk->problem));
    assert_true(weights_read(path.text, &weights, &desk->problem));
    assert_memory_equal(&weights, &WEIGHTS_BUILT_IN, sizeof weights);

    path = scratch_write(&desk->folder, "weights", "1, 2,\r\n3");
    assert_false(weights_read(path.text, &weights, &desk->problem));
    assert_contains(desk->problem.text, "has 3 weights");
    path = scratch_write(&desk->folder, "weights", "1,99999,");
    assert_false(weights_read(path.text, &weights, &desk->problem));
    assert_contains(desk->problem.text, "weight 2 is not a number");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(self_play_stopped_in_mid_line_carries_on_to_the_same_games),
        cmocka_unit_test(self_play_leaves_a_file_of_something_else_alone),
        cmocka_unit_test(training_from_nothing_repeats_and_learns_moves_of_games_that_it_never_saw),
        cmocka_unit_test(the_engine_scores_a_position_as_the_model_that_was_trained_does),
        cmocka_unit_test(studying_a_position_lowers_both_its_losses),
        cmocka_unit_test(bad_games_are_named_by_line_and_no_weights_are_written),
        cmocka_unit_test(weights_come_back_from_their_file_and_wrong_ones_are_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
