/* The AI's best lines in one position, as they arrive. A zeroed analysis is none. */
#pragma once

#include "common/protocol/message.h"

struct ranked_moves {
    int chance;          /* black's, in percent */
    struct points moves; /* never empty */
};

struct analysis_lines {
    struct buffer request;  /* the ANALYSE that they answer */
    int64_t id;             /* 0 until the server has taken it */
    struct problem refusal; /* its text is empty unless it has not */
    bool is_complete;
    int depth;
    int count;
    struct ranked_moves items[MAX_OFFERS]; /* the best for the side to move first */
};

void analysis_free(struct analysis_lines *analysis);

/* Takes in LINE and ANALYSED. False if the event is not this analysis's, or is nonsense. */
bool analysis_apply(struct analysis_lines *analysis, const struct message *event);

/* Whether it is wanted, and more is to come. */
static inline bool analysis_is_running(const struct analysis_lines *analysis)
{
    return analysis->request.length > 0 && !analysis->is_complete && !*analysis->refusal.text;
}
