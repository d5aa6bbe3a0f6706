/* An analysis, as rounds that each search twice as long as the last. A round is a job like any
 * other, which a worker can do and a crowd can cut short. The engine's table makes up for most of
 * what is searched again. */
#pragma once

#include "server/ai/job.h"

/* On a thinking thread: fills job->lines. */
void deepening_search(struct ai_job *job, struct search *search, const struct limits *limits);

/* On the loop: makes job->lines the answer, and plans the next round unless that is the last. */
void deepening_conclude_round(struct ai_job *job, int move_ms);
