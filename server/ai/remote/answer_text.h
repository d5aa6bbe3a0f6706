/* What a worker found, as the keys of a line: " act=h8 chance=1000000 win=h8,i9,j10 missed=yes".
 * An analysis has each line's chance and moves: " depth=9 lines=610000:h8,i9/550000:g7". */
#pragma once

#include "common/protocol/line.h"
#include "server/ai/job.h"

/* After ai_job_run. */
void answer_text_write(struct buffer *out, const struct ai_job *job);

/* Makes it the job's next answer, if the referee allows the action, it is no foul, and any winning
 * line can be played and does win. Otherwise the job is left as it was. */
bool answer_text_adopt(const struct line *line, struct ai_job *job, struct problem *problem);
