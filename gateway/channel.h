/* One ssh connection with its one session channel, as bytes in and out. Nothing here blocks, and
 * libssh's callbacks only take notes: what to grant is for the caller to decide. */
#pragma once

#include <libssh/callbacks.h>
#include <libssh/server.h>
#include <poll.h>
#include <sys/ioctl.h>

#include "common/base/buffer.h"
#include "server/net/rate_limit.h"

/* What the guest has asked for. It is whole once `command` is set. */
struct wish {
    char *user;
    struct buffer fingerprint; /* of a key that they have signed with, or empty */
    char *terminal;            /* NULL without a pty */
    struct winsize window;     /* clamped */
    char *command;             /* empty for a shell */
};

struct channel {
    struct wish wish;
    bool is_resized; /* for the caller to clear */
    struct buffer input;
    bool input_ended;
    struct buffer output;
    bool is_closed;
    bool is_flooded;
    int64_t heard_ms; /* any packet; 0 before the first */
    int64_t typed_ms;
    int64_t flushed_ms; /* when there was last nothing left to write */

    ssh_session session;
    ssh_event event; /* NULL until the keys are exchanged */
    ssh_channel channel;
    struct ssh_server_callbacks_struct server_callbacks;
    struct ssh_channel_callbacks_struct channel_callbacks;
    struct ssh_counter_struct counter;
    struct rate_limit received;
};

/* Takes the socket over. The channel must stay where it is, and lasts as long as the process. */
bool channel_open(struct channel *channel, ssh_bind bind, int fd);

/* Writes what it can, and waits for the peer, the timeout or any of fds[1] and on. It uses fds[0]
 * itself. */
void channel_wait(struct channel *channel, struct pollfd *fds, nfds_t count, int timeout_ms);

static inline bool channel_is_ready(const struct channel *channel)
{
    return channel->event && channel->wish.command;
}

/* A line of the gateway's own, which a script's output should not contain. */
void channel_tell(struct channel *channel, const char *line);

/* Asks the peer for a sign of life. */
void channel_ping(struct channel *channel);

/* Gives the output until the deadline to leave, and ends with that exit status. */
void channel_finish(struct channel *channel, int status, int64_t deadline_ms);
