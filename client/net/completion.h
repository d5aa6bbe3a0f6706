/* How work that takes time reports its end. A function that takes a completion returns at once.
 * Unless it returns false, the completion is called exactly once, and later, from the loop. */
#pragma once

#include "common/base/problem.h"

struct reply;

struct completion {
    /* The failure is NULL if all went well, and the reply NULL unless the server has said OK to a
     * request. Both last until the call returns. */
    void (*call)(void *context, struct reply *reply, const struct problem *failure);
    void *context;
};

static inline void completion_call(struct completion completion, struct reply *reply,
                                   const struct problem *failure)
{
    completion.call(completion.context, reply, failure);
}
