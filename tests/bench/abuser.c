#include "tests/bench/abuser.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "tests/bench/pair.h"
#include "tests/bench/usage.h"
#include "tests/support/test.h"

/* A new connection every so often is just within limits.arrivals_per_minute. */
enum { ARRIVAL_MS = 50, DEAF_SOCKETS = 230, READ_BYTES = 64 * 1024 };

static const char HOST[] = "127.0.0.2";
static const char *const ENTERING[] = {"HELLO abuser$F", NULL};

struct actor {
    int fd;                     /* -1 once closed */
    const char *const *command; /* in its script */
    int scripts_begun;          /* after HELLO */
    int lobby;
    struct value token;
    struct buffer input;
};

struct abuser {
    const struct abuse *abuse;
    int port;
    pthread_t thread;
    atomic_bool is_stopping;
    struct buffer moves;
    struct actor *actors;
    int deaf_fds[DEAF_SOCKETS];
    int deaf_count; /* ever opened */
    struct abuse_counts counts;
};

static bool is_looping(const struct abuse *abuse, const struct actor *actor)
{
    return actor->scripts_begun > abuse->setups;
}

static void go_on(const struct abuse *abuse, struct actor *actor)
{
    if (*++actor->command)
        return;
    actor->scripts_begun++;
    actor->command = is_looping(abuse, actor) ? abuse->loop : abuse->setup;
}

static void send_command(struct abuser *abuser, const struct actor *actor, int fd)
{
    struct buffer line = {0};
    for (const char *rest = *actor->command; *rest; rest++) {
        if (*rest != '$')
            buffer_add_bytes(&line, rest, 1);
        else if (*++rest == 'L' || *rest == 'F')
            buffer_add_number(&line, *rest == 'L' ? actor->lobby : fd);
        else
            buffer_add(&line, *rest == 'T' ? actor->token.text : abuser->moves.bytes);
    }
    buffer_add(&line, "\n");
    send(fd, line.bytes, line.length, MSG_NOSIGNAL);
    buffer_free(&line);
    abuser->counts.commands++;
}

static void take_reply(struct abuser *abuser, struct actor *actor, const char *reply)
{
    if (strstr(reply, " token="))
        actor->token = value_of(reply, "token");
    if (strstr(reply, " lobby="))
        actor->lobby = number_of(reply, "lobby");
    abuser->counts.limited += strstr(reply, "ERR limit ") != NULL;
    if (!strstr(reply, "ERR limit :slow down"))
        go_on(abuser->abuse, actor);
    if (!abuser->abuse->is_deaf || !is_looping(abuser->abuse, actor))
        send_command(abuser, actor, actor->fd);
}

static void read_replies(struct abuser *abuser, struct actor *actor)
{
    char bytes[READ_BYTES];
    ssize_t length = recv(actor->fd, bytes, sizeof bytes, MSG_DONTWAIT);
    if (length <= 0) {
        close(actor->fd);
        actor->fd = -1;
        return;
    }
    buffer_add_bytes(&actor->input, bytes, (size_t)length);
    char *line = actor->input.bytes;
    for (char *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        if (strncmp(line, "OK", strlen("OK")) == 0 || strncmp(line, "ERR ", strlen("ERR ")) == 0)
            take_reply(abuser, actor, line);
    }
    buffer_drop_front(&actor->input, (size_t)(line - actor->input.bytes));
}

static void arrive_deaf(struct abuser *abuser, const struct actor *actor)
{
    int *fd = &abuser->deaf_fds[abuser->deaf_count % DEAF_SOCKETS];
    if (abuser->deaf_count++ >= DEAF_SOCKETS)
        close(*fd);
    *fd = peer_connect_from(HOST, abuser->port).fd;
    send_command(abuser, actor, *fd);
}

static void *abuse_server(void *argument)
{
    struct abuser *abuser = argument;
    const struct abuse *abuse = abuser->abuse;
    struct pollfd *polls = memory_alloc((size_t)abuse->connections, sizeof *polls);
    for (int64_t arrival_ns = 0, turn = 0; !abuser->is_stopping;) {
        for (int i = 0; i < abuse->connections; i++)
            polls[i] = (struct pollfd){abuser->actors[i].fd, .events = POLLIN};
        poll(polls, (nfds_t)abuse->connections, ARRIVAL_MS);
        for (int i = 0; i < abuse->connections; i++)
            if (polls[i].revents)
                read_replies(abuser, &abuser->actors[i]);
        const struct actor *next = &abuser->actors[turn++ % abuse->connections];
        if (abuse->is_deaf && is_looping(abuse, next) && usage_wall_ns() >= arrival_ns) {
            arrival_ns = usage_wall_ns() + (int64_t)ARRIVAL_MS * MS_NS;
            arrive_deaf(abuser, next);
        }
    }
    free(polls);
    return NULL;
}

struct abuser *abuser_start(const struct abuse *abuse, int port)
{
    struct abuser *abuser = memory_alloc(1, sizeof *abuser);
    abuser->abuse = abuse;
    abuser->port = port;
    pair_write_moves(&abuser->moves, &(struct pair){.setup = FULL_SETUP});
    abuser->actors = memory_alloc((size_t)abuse->connections, sizeof *abuser->actors);
    for (int i = 0; i < abuse->connections; i++) {
        struct actor *actor = &abuser->actors[i];
        actor->command = ENTERING;
        actor->fd = peer_connect_from(HOST, port).fd;
        send_command(abuser, actor, actor->fd);
    }
    assert_int_equal(pthread_create(&abuser->thread, NULL, abuse_server, abuser), 0);
    return abuser;
}

struct abuse_counts abuser_stop(struct abuser *abuser)
{
    abuser->is_stopping = true;
    pthread_join(abuser->thread, NULL);
    for (int i = 0; i < abuser->abuse->connections; i++) {
        if (abuser->actors[i].fd >= 0)
            close(abuser->actors[i].fd);
        buffer_free(&abuser->actors[i].input);
    }
    for (int i = 0; i < abuser->deaf_count && i < DEAF_SOCKETS; i++)
        close(abuser->deaf_fds[i]);
    struct abuse_counts counts = abuser->counts;
    buffer_free(&abuser->moves);
    free(abuser->actors);
    free(abuser);
    return counts;
}
