/* The games stay on disk. Each epoch takes them in a new order, a chunk at a time, and shuffles the
 * chunk's positions. So memory holds one chunk, and 16 bytes for each game. */
#include "server/engine/training/training.h"

#include "common/base/memory.h"
#include "server/engine/training/model.h"
#include "server/engine/training/weights_file.h"

#include <math.h>
#include <stdlib.h>

enum { GAMES_PER_HELD_OUT = 20, CHUNK_SAMPLES = 1 << 18, BATCH_SAMPLES = 512 };

/* The rate rises in a straight line over the first share of the run, and falls to 0 at its end. */
static const float RATE_FROM_RANDOM = 0.003F;
static const float RATE_FROM_WEIGHTS = 0.001F;
static const float RISE = 0.02F;

struct game_name {
    int file;
    int number;
};

struct game_list {
    struct game_name *names;
    int count;
};

struct trainer {
    const struct training_options *options;
    struct model *model;
    struct random random;
    struct game_file *files;
    struct game_list training;
    struct game_list held_out;
    struct dataset *chunk;
};

static void shuffle_games(struct game_list *games, struct random *random)
{
    for (int i = games->count; i > 1; i--) {
        int other = random_below(random, i);
        struct game_name swapped = games->names[other];
        games->names[other] = games->names[i - 1];
        games->names[i - 1] = swapped;
    }
}

static void shuffle_samples(struct dataset *chunk, struct random *random)
{
    for (int i = (int)chunk->count; i > 1; i--) {
        int other = random_below(random, i);
        struct sample swapped = chunk->samples[other];
        chunk->samples[other] = chunk->samples[i - 1];
        chunk->samples[i - 1] = swapped;
    }
}

/* Fills the chunk from the games from *next on, and moves *next past them. */
static bool read_chunk(struct trainer *trainer, const struct game_list *games, int *next,
                       struct problem *problem)
{
    struct dataset *chunk = trainer->chunk;
    chunk->count = 0;
    chunk->point_count = 0;
    for (; *next < games->count && chunk->count < CHUNK_SAMPLES; ++*next) {
        struct game_name name = games->names[*next];
        struct played_game game;
        if (!game_file_read(&trainer->files[name.file], name.number, &game, problem))
            return false;
        dataset_add_game(chunk, &game);
    }
    return true;
}

/* `from` and `to` are the shares of the whole run that are done before and after the chunk. */
static void train_chunk(struct trainer *trainer, float from, float to, struct loss *loss)
{
    struct dataset *chunk = trainer->chunk;
    shuffle_samples(chunk, &trainer->random);
    float rate = trainer->options->from_path ? RATE_FROM_WEIGHTS : RATE_FROM_RANDOM;
    size_t batches = (chunk->count + BATCH_SAMPLES - 1) / BATCH_SAMPLES;
    for (size_t i = 0; i < batches; i++) {
        model_train(trainer->model, chunk, chunk->count * i / batches,
                    chunk->count * (i + 1) / batches, loss);
        float done = from + (to - from) * (float)i / (float)batches;
        model_step(trainer->model, rate * fminf(done / RISE, 1 - done));
    }
}

static float share_done(const struct trainer *trainer, int epoch, int games)
{
    return ((float)epoch + (float)games / (float)trainer->training.count) /
           (float)trainer->options->epochs;
}

static bool train_epoch(struct trainer *trainer, int epoch, struct loss *loss,
                        struct problem *problem)
{
    shuffle_games(&trainer->training, &trainer->random);
    for (int next = 0; next < trainer->training.count;) {
        float from = share_done(trainer, epoch, next);
        if (!read_chunk(trainer, &trainer->training, &next, problem))
            return false;
        train_chunk(trainer, from, share_done(trainer, epoch, next), loss);
    }
    return loss->positions > 0 ||
           refuse(problem, ERROR_NOT_FOUND, "the games hold no position to learn from");
}

static bool test_held_out(struct trainer *trainer, struct loss *loss, struct problem *problem)
{
    for (int next = 0; next < trainer->held_out.count;) {
        if (!read_chunk(trainer, &trainer->held_out, &next, problem))
            return false;
        model_test(trainer->model, trainer->chunk, loss);
    }
    return true;
}

static void print_loss(FILE *progress, const char *name, struct loss loss)
{
    if (loss.positions && loss.choices)
        fprintf(progress, "  %s: score %.4f move %.4f", name, loss.score / (double)loss.positions,
                loss.move / (double)loss.choices);
}

static bool save(const struct trainer *trainer, struct problem *problem)
{
    struct weights *weights = memory_alloc(1, sizeof *weights);
    model_export(trainer->model, weights);
    bool is_saved = weights_write(trainer->options->weights_path, weights, problem);
    free(weights);
    return is_saved;
}

static bool start_model(struct trainer *trainer, struct problem *problem)
{
    if (!trainer->options->from_path) {
        model_randomise(trainer->model, &trainer->random);
        return true;
    }
    struct weights *weights = memory_alloc(1, sizeof *weights);
    bool is_read = weights_read(trainer->options->from_path, weights, problem);
    model_import(trainer->model, weights);
    free(weights);
    return is_read;
}

static bool list_games(struct trainer *trainer, struct problem *problem)
{
    const struct training_options *options = trainer->options;
    size_t total = 0;
    for (int i = 0; i < options->games_path_count; i++) {
        if (!game_file_open(&trainer->files[i], options->games_paths[i], false, problem))
            return false;
        total += (size_t)trainer->files[i].count;
    }
    trainer->training.names = memory_alloc(total, sizeof(struct game_name));
    trainer->held_out.names = memory_alloc(total / GAMES_PER_HELD_OUT, sizeof(struct game_name));
    for (int i = 0; i < options->games_path_count; i++) {
        for (int number = 0; number < trainer->files[i].count; number++) {
            struct game_list *list =
                (number + 1) % GAMES_PER_HELD_OUT ? &trainer->training : &trainer->held_out;
            list->names[list->count++] = (struct game_name){i, number};
        }
    }
    return true;
}

static bool train(struct trainer *trainer, FILE *progress, struct problem *problem)
{
    if (trainer->options->games_path_count == 0)
        return save(trainer, problem);
    fprintf(progress, "%d games, and %d held out\n", trainer->training.count,
            trainer->held_out.count);
    for (int epoch = 0; epoch < trainer->options->epochs; epoch++) {
        struct loss training = {0};
        struct loss held_out = {0};
        if (!train_epoch(trainer, epoch, &training, problem) ||
            !test_held_out(trainer, &held_out, problem) || !save(trainer, problem))
            return false;
        fprintf(progress, "epoch %d of %d, %zu positions", epoch + 1, trainer->options->epochs,
                training.positions);
        print_loss(progress, "held-out loss", held_out);
        print_loss(progress, "training loss", training);
        fputc('\n', progress);
        fflush(progress);
    }
    return true;
}

bool training_run(const struct training_options *options, FILE *progress, struct problem *problem)
{
    struct trainer trainer = {
        .options = options,
        .model = model_new(),
        .random = {options->seed},
        .files = memory_alloc((size_t)options->games_path_count, sizeof(struct game_file)),
        .chunk = dataset_new(),
    };
    bool is_done = start_model(&trainer, problem) && list_games(&trainer, problem) &&
                   train(&trainer, progress, problem);
    for (int i = 0; i < options->games_path_count; i++)
        game_file_close(&trainer.files[i]);
    free(trainer.files);
    free(trainer.training.names);
    free(trainer.held_out.names);
    dataset_free(trainer.chunk);
    model_free(trainer.model);
    return is_done;
}
