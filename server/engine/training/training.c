#include "server/engine/training/training.h"

#include "server/engine/training/model.h"
#include "server/engine/training/weights_file.h"

enum { BATCH_LESSONS = 512 };

/* It falls in a straight line to 0 at the end of the last epoch. */
static const float FIRST_RATE = 0.005F;

struct school {
    const struct training_options *options;
    struct model *model;
    struct random random;
    struct lessons taught;
    struct lessons held_out;
};

static void shuffle(struct lessons *lessons, struct random *random)
{
    for (size_t i = lessons->count; i > 1; i--) {
        size_t other = random_next(random) % i;
        struct lesson swapped = lessons->items[other];
        lessons->items[other] = lessons->items[i - 1];
        lessons->items[i - 1] = swapped;
    }
}

static struct loss teach_epoch(struct school *school, int epoch)
{
    struct loss loss = {0};
    size_t count = school->taught.count;
    shuffle(&school->taught, &school->random);
    for (size_t i = 0; i < count; i++) {
        model_study(school->model, &school->taught, i, &loss);
        if ((i + 1) % BATCH_LESSONS && i + 1 < count)
            continue;
        size_t batch_start = i - i % BATCH_LESSONS;
        float epochs_done = (float)epoch + (float)batch_start / (float)count;
        model_step(school->model, FIRST_RATE * (1 - epochs_done / (float)school->options->epochs));
    }
    return loss;
}

static void print_loss(FILE *progress, const char *name, struct loss loss)
{
    if (loss.positions && loss.choices)
        fprintf(progress, "  %s: score %.4f move %.4f", name, loss.score / (double)loss.positions,
                loss.move / (double)loss.choices);
}

static void report(struct school *school, int epochs_done, struct loss taught, FILE *progress)
{
    struct loss held_out = {0};
    for (size_t i = 0; i < school->held_out.count; i++)
        model_test(school->model, &school->held_out, i, &held_out);
    fprintf(progress, "epoch %d of %d", epochs_done, school->options->epochs);
    print_loss(progress, "held-out loss", held_out);
    print_loss(progress, "training loss", taught);
    fputc('\n', progress);
    fflush(progress);
}

static bool save(const struct school *school, struct problem *problem)
{
    struct weights weights;
    model_export(school->model, &weights);
    return weights_write(school->options->weights_path, &weights, problem);
}

static bool prepare(struct school *school, struct problem *problem)
{
    const struct training_options *options = school->options;
    struct weights weights;
    if (!options->from_path)
        model_randomise(school->model, &school->random);
    else if (weights_read(options->from_path, &weights, problem))
        model_import(school->model, &weights);
    else
        return false;
    for (int i = 0; i < options->games_path_count; i++) {
        if (!lessons_read(options->games_paths[i], &school->taught, &school->held_out, problem))
            return false;
    }
    if (options->games_path_count && school->taught.count == 0)
        return refuse(problem, ERROR_NOT_FOUND, "the games hold no position to learn from");
    return true;
}

static bool teach(struct school *school, FILE *progress, struct problem *problem)
{
    if (school->taught.count == 0)
        return save(school, problem);
    fprintf(progress, "%zu positions, and %zu held out\n", school->taught.count,
            school->held_out.count);
    report(school, 0, (struct loss){0}, progress);
    for (int epoch = 0; epoch < school->options->epochs; epoch++) {
        report(school, epoch + 1, teach_epoch(school, epoch), progress);
        if (!save(school, problem))
            return false;
    }
    return true;
}

bool training_run(const struct training_options *options, FILE *progress, struct problem *problem)
{
    struct school school = {.options = options, .random = {options->seed}};
    school.model = model_new();
    bool is_done = prepare(&school, problem) && teach(&school, progress, problem);
    lessons_free(&school.taught);
    lessons_free(&school.held_out);
    model_free(school.model);
    return is_done;
}
