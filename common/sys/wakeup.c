#include "common/sys/wakeup.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "common/sys/file.h"

enum { CLEAR_BYTES = 256 };

bool wakeup_open(struct wakeup *wakeup)
{
    int ends[2];
    if (!file_open_pipe(ends))
        return false;
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    *wakeup = (struct wakeup){.fd = ends[0], .send_fd = ends[1]};
    return true;
}

void wakeup_close(struct wakeup *wakeup)
{
    close(wakeup->fd);
    close(wakeup->send_fd);
}

/* A full pipe refuses the byte, and is readable anyway. */
void wakeup_send(const struct wakeup *wakeup)
{
    while (write(wakeup->send_fd, "", 1) < 0 && errno == EINTR)
        continue;
}

void wakeup_clear(const struct wakeup *wakeup)
{
    char bytes[CLEAR_BYTES];
    while (read(wakeup->fd, bytes, sizeof bytes) == CLEAR_BYTES)
        continue;
}
