/* The first line is a job, and the second an answer to it. Whatever job a worker accepts it can
 * think about, and whatever answer a server accepts, a review can go on from. */
#include <string.h>

#include "server/ai/remote/answer_text.h"
#include "server/ai/remote/job_text.h"
#include "tests/fuzz/fuzz.h"

enum { TABLE_BYTES = 64 * 1024, MOST_POINTS = 15 * 15 };

static void think_briefly(struct ai_job *job)
{
    struct search search = {.table_bytes = TABLE_BYTES};
    atomic_store(&job->stop, true);
    if (job->game.board.rules.width * job->game.board.rules.height <= MOST_POINTS)
        ai_job_run(job, &search);
    search_free(&search);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer input = {0};
    buffer_add_bytes(&input, data, size);
    buffer_add(&input, "\n\n");
    char *rest = input.bytes;
    char *text = strsep(&rest, "\n");
    char *answer = strsep(&rest, "\n");
    struct problem problem;
    struct line line;
    struct ai_job *job = job_text_read(text, strlen(text), &(struct job_options){0}, &problem);
    if (job) {
        if (answer && line_parse_arguments(&line, answer, strlen(answer), &problem))
            answer_text_adopt(&line, job, &problem);
        think_briefly(job);
        ai_job_free(job);
    }
    buffer_free(&input);
    return 0;
}
