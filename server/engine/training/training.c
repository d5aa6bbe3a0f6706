#include "server/engine/training/training.h"

#include "server/engine/training/model.h"
#include "server/engine/training/weights_file.h"

enum { BATCH_DATASET = 512 };

/* It falls in a straight line to 0 at the end of the last epoch. */
static const float FIRST_RATE = 0.005F;

struct trainer {
    const struct training_options *options;
    struct model *model;
    struct random random;
    struct dataset training;
    struct dataset held_out;
};

static void shuffle(struct dataset *dataset, struct random *random)
{
    for (size_t i = dataset->count; i > 1; i--) {
        size_t other = random_next(random) % i;
        struct sample swapped = dataset->items[other];
        dataset->items[other] = dataset->items[i - 1];
        dataset->items[i - 1] = swapped;
    }
}

static struct loss train_epoch(struct trainer *trainer, int epoch)
{
    struct loss loss = {0};
    size_t count = trainer->training.count;
    shuffle(&trainer->training, &trainer->random);
    for (size_t i = 0; i < count; i++) {
        model_train(trainer->model, &trainer->training, i, &loss);
        if ((i + 1) % BATCH_DATASET && i + 1 < count)
            continue;
        size_t batch_start = i - i % BATCH_DATASET;
        float epochs_done = (float)epoch + (float)batch_start / (float)count;
        model_step(trainer->model,
                   FIRST_RATE * (1 - epochs_done / (float)trainer->options->epochs));
    }
    return loss;
}

static void print_loss(FILE *progress, const char *name, struct loss loss)
{
    if (loss.positions && loss.choices)
        fprintf(progress, "  %s: score %.4f move %.4f", name, loss.score / (double)loss.positions,
                loss.move / (double)loss.choices);
}

static void report(struct trainer *trainer, int epochs_done, struct loss training, FILE *progress)
{
    struct loss held_out = {0};
    for (size_t i = 0; i < trainer->held_out.count; i++)
        model_test(trainer->model, &trainer->held_out, i, &held_out);
    fprintf(progress, "epoch %d of %d", epochs_done, trainer->options->epochs);
    print_loss(progress, "held-out loss", held_out);
    print_loss(progress, "training loss", training);
    fputc('\n', progress);
    fflush(progress);
}

static bool save(const struct trainer *trainer, struct problem *problem)
{
    struct weights weights;
    model_export(trainer->model, &weights);
    return weights_write(trainer->options->weights_path, &weights, problem);
}

static bool prepare(struct trainer *trainer, struct problem *problem)
{
    const struct training_options *options = trainer->options;
    struct weights weights;
    if (!options->from_path)
        model_randomise(trainer->model, &trainer->random);
    else if (weights_read(options->from_path, &weights, problem))
        model_import(trainer->model, &weights);
    else
        return false;
    for (int i = 0; i < options->games_path_count; i++) {
        if (!dataset_read(options->games_paths[i], &trainer->training, &trainer->held_out, problem))
            return false;
    }
    if (options->games_path_count && trainer->training.count == 0)
        return refuse(problem, ERROR_NOT_FOUND, "the games hold no position to learn from");
    return true;
}

static bool train(struct trainer *trainer, FILE *progress, struct problem *problem)
{
    if (trainer->training.count == 0)
        return save(trainer, problem);
    fprintf(progress, "%zu positions, and %zu held out\n", trainer->training.count,
            trainer->held_out.count);
    report(trainer, 0, (struct loss){0}, progress);
    for (int epoch = 0; epoch < trainer->options->epochs; epoch++) {
        report(trainer, epoch + 1, train_epoch(trainer, epoch), progress);
        if (!save(trainer, problem))
            return false;
    }
    return true;
}

bool training_run(const struct training_options *options, FILE *progress, struct problem *problem)
{
    struct trainer trainer = {.options = options, .random = {options->seed}};
    trainer.model = model_new();
    bool is_done = prepare(&trainer, problem) && train(&trainer, progress, problem);
    dataset_free(&trainer.training);
    dataset_free(&trainer.held_out);
    model_free(trainer.model);
    return is_done;
}
