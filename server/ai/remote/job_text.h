/* A job as a line of text, such as
 *   PLAY ms=2000 beat=125 clock=no level=10 exact=0 seed=7 rule=renju size=15x15 k=5 players=2
 *        opening=rif colors=1,2 out=0 actions=1:h8/1:h9/1:h10/2:swap
 * It names no player, lobby or program. */
#pragma once

#include "common/base/buffer.h"
#include "server/ai/job.h"

enum { MIN_BEAT_MS = 10, MAX_BEAT_MS = 250 };

/* What a server asks of the worker, besides the thinking. */
struct job_options {
    int beat_ms;      /* say this often that the work goes on */
    bool is_on_clock; /* cut the work short rather than miss the deadline */
};

/* The job must be one that can be offloaded. */
void job_text_write(struct buffer *out, const struct ai_job *job, struct job_options options);

/* A job for ai_job_run, with no due time; or NULL, unless the whole game is legal and the question
 * one that the engine can answer. The bytes are split as by line_parse. */
struct ai_job *job_text_read(char *bytes, size_t length, struct job_options *options,
                             struct problem *problem);
