#include "common/base/memory.h"
#include "server/engine/five/candidates.h"
#include "server/engine/five/engine.h"
#include "server/engine/training/model.h"
#include "server/engine/training/training.h"
#include "server/engine/training/weights_file.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/unit/five/boards.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

struct desk {
    struct path folder;
    FILE *progress;
    struct problem problem;
    struct weights weights;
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

static void assert_refused(const struct desk *desk, bool is_done, const char *reason)
{
    assert_false(is_done);
    assert_contains(desk->problem.text, reason);
}

static void overwrite(const struct path *path, long offset, int byte)
{
    FILE *file = fopen(path->text, "r+");
    fseek(file, offset, SEEK_SET);
    fputc(byte, file);
    fclose(file);
}

TEST(self_play_stopped_anywhere_carries_on_to_the_same_games)
{
    struct desk *desk = *state;
    struct path whole = path_join(&desk->folder, "whole");
    struct path resumed = path_join(&desk->folder, "resumed");
    assert_true(play(desk, &whole, 3));
    for (int length = 3; length < 1000; length *= 6) {
        assert_true(play(desk, &resumed, 3));
        assert_same_content(&whole, &resumed);
        assert_int_equal(truncate(resumed.text, length), 0);
    }
}

TEST(self_play_leaves_a_file_of_something_else_alone)
{
    struct desk *desk = *state;
    const char *texts[] = {"shopping list\n", "milk"};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        struct path notes = scratch_write(&desk->folder, "notes", texts[i]);
        struct path copy = scratch_write(&desk->folder, "copy", texts[i]);
        assert_refused(desk, play(desk, &notes, 1), "notes is not a file of games");
        assert_same_content(&notes, &copy);
    }
}

static struct loss loss_of(struct model *model, const struct dataset *dataset)
{
    struct loss loss = {0};
    model_test(model, dataset, &loss);
    return loss;
}

static struct dataset *read_game(struct desk *desk, const struct path *games, int number)
{
    struct game_file file;
    struct played_game game;
    assert_true(game_file_open(&file, games->text, false, &desk->problem));
    assert_true(game_file_read(&file, number, &game, &desk->problem));
    game_file_close(&file);
    struct dataset *dataset = dataset_new();
    dataset_add_game(dataset, &game);
    return dataset;
}

TEST(training_from_nothing_repeats_and_learns_moves_of_a_game_that_it_never_saw)
{
    struct desk *desk = *state;
    struct path games = path_join(&desk->folder, "games");
    struct path first = path_join(&desk->folder, "first");
    struct path second = path_join(&desk->folder, "second");
    assert_true(play(desk, &games, 20));
    assert_true(train(desk, &games, &first));
    assert_true(train(desk, &games, &second));
    assert_same_content(&first, &second);

    struct dataset *held_out = read_game(desk, &games, 19);
    struct model *model = model_new();
    model_randomise(model, &(struct random){0});
    double before = loss_of(model, held_out).move;
    assert_true(weights_read(first.text, &desk->weights, &desk->problem));
    model_import(model, &desk->weights);
    assert_true(loss_of(model, held_out).move < before);
    model_free(model);
    dataset_free(held_out);
}

static const char POSITION[] = "h8 h9 j10 i9 g9";

/* That position of Renju, in which white should play i7 and is all but sure to win. */
static struct dataset *one_position(void)
{
    struct played_game game = {.rules = rules_usual(RULE_RENJU, 15, 15)};
    for (const char *rest = POSITION; rest; rest = strchr(rest + 1, ' '))
        point_scan(rest + (*rest == ' '), &game.moves[game.length++].at);
    struct point best = boards_point("i7");
    game.moves[game.length++] = (struct played_move){best, {1, {{best, FIVE_SCORE_PROVEN}}}};
    struct dataset *dataset = dataset_new();
    dataset_add_game(dataset, &game);
    assert_int_equal(dataset->count, 1);
    return dataset;
}

static struct model *built_in_model(struct desk *desk)
{
    struct model *model = model_new();
    weights_load_built_in(&desk->weights);
    model_import(model, &desk->weights);
    return model;
}

TEST(the_engine_judges_a_position_and_its_moves_as_the_model_that_was_trained_does)
{
    struct dataset *dataset = one_position();
    struct model *model = built_in_model(*state);
    struct loss loss = loss_of(model, dataset);
    struct board board = boards_from_moves(RULE_RENJU, 15, "h8 h9 j10");
    struct five_engine *engine = five_engine_new(0);
    struct pvs *pvs = &engine->search;
    five_engine_load(engine, &board, WHITE);
    grid_play(&pvs->grid, grid_cell(&pvs->grid, boards_point("i9")), SIDE_WHITE);
    grid_play(&pvs->grid, grid_cell(&pvs->grid, boards_point("g9")), SIDE_BLACK);
    assert_float_equal(log1pf(expf(-(float)pvs_evaluate(pvs) / SCORE_PER_LOGIT)), (float)loss.score,
                       0.05F);

    int count = candidates_at_root(&pvs->grid, SIDE_WHITE, pvs->cells);
    nnue_score_moves(pvs->nnue, &pvs->nnue_state, &pvs->grid, SIDE_WHITE, pvs->cells, count,
                     pvs->scores);
    nnue_add_nearness(pvs->nnue, &pvs->grid, pvs->cells, count, pvs->scores);
    float total = 0;
    float best = 0;
    for (int i = 0; i < count; i++) {
        float odds = expf((float)pvs->scores[i] / POLICY_PER_LOGIT);
        total += odds;
        best += pvs->cells[i] == grid_cell(&pvs->grid, boards_point("i7")) ? odds : 0;
    }
    assert_float_equal(logf(total / best), (float)loss.move, 0.1F);
    five_engine_free(engine);
    model_free(model);
    dataset_free(dataset);
}

TEST(studying_a_position_lowers_both_its_losses)
{
    struct dataset *dataset = one_position();
    struct model *model = built_in_model(*state);
    struct loss before = loss_of(model, dataset);
    for (int step = 0; step < 10; step++) {
        model_train(model, dataset, 0, 1, &(struct loss){0});
        model_step(model, 0.0001F);
    }
    struct loss after = loss_of(model, dataset);
    assert_true(after.score < before.score);
    assert_true(after.move < before.move);
    model_free(model);
    dataset_free(dataset);
}

TEST(bad_games_are_named_and_no_weights_are_written)
{
    struct desk *desk = *state;
    struct path weights = path_join(&desk->folder, "unwritten");
    struct path games = scratch_write(&desk->folder, "bad-games", "");
    assert_refused(desk, train(desk, &games, &weights), "no position to learn from");
    assert_true(play(desk, &games, 1));
    overwrite(&games, strlen(GAME_FILE_MAGIC), RULE_COUNT);
    assert_refused(desk, train(desk, &games, &weights), "bad-games: game 1 is damaged");
    assert_int_not_equal(access(weights.text, F_OK), 0);
}

static bool read_weights(struct desk *desk, const struct path *path)
{
    return weights_read(path->text, &desk->weights, &desk->problem);
}

TEST(weights_come_back_from_their_file_and_wrong_ones_are_refused)
{
    struct desk *desk = *state;
    struct path built_in = {SOURCE_DIR "/server/engine/five/weights.nnue"};
    struct path path = path_join(&desk->folder, "weights");
    assert_true(read_weights(desk, &built_in));
    assert_true(weights_write(path.text, &desk->weights, &desk->problem));
    assert_same_content(&path, &built_in);

    overwrite(&path, WEIGHTS_HEADER_BYTES + 3, 100);
    assert_refused(desk, read_weights(desk, &path), "weight 2 is not from");
    assert_int_equal(truncate(path.text, 1000), 0);
    assert_refused(desk, read_weights(desk, &path), "damaged");
    overwrite(&path, WEIGHTS_HEADER_BYTES - 2, 99);
    assert_refused(desk, read_weights(desk, &path), "version 99");
    path = scratch_write(&desk->folder, "weights", "1, 2,\r\n3, 4,\r\n");
    assert_refused(desk, read_weights(desk, &path), "not a file of weights");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(self_play_stopped_anywhere_carries_on_to_the_same_games),
        cmocka_unit_test(self_play_leaves_a_file_of_something_else_alone),
        cmocka_unit_test(
            training_from_nothing_repeats_and_learns_moves_of_a_game_that_it_never_saw),
        cmocka_unit_test(
            the_engine_judges_a_position_and_its_moves_as_the_model_that_was_trained_does),
        cmocka_unit_test(studying_a_position_lowers_both_its_losses),
        cmocka_unit_test(bad_games_are_named_and_no_weights_are_written),
        cmocka_unit_test(weights_come_back_from_their_file_and_wrong_ones_are_refused),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
