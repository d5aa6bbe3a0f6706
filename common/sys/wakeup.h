/* How a thread tells an event loop that there is something to collect. The loop watches `fd` for
 * reading. It must clear the wake-up before it looks for work, or under the lock that guards the
 * work, so that none is missed. */
#pragma once

#include <stdbool.h>

struct wakeup {
    int fd; /* readable from a send until the next clear */
    int send_fd;
};

/* False, with errno set, if there are no descriptors left. */
bool wakeup_open(struct wakeup *wakeup);
void wakeup_close(struct wakeup *wakeup);

/* From any thread. Never blocks. */
void wakeup_send(const struct wakeup *wakeup);

void wakeup_clear(const struct wakeup *wakeup);
