#include "gateway/visit.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/protocol/gateway.h"
#include "common/sys/now.h"
#include "common/sys/socket.h"
#include "common/sys/unix_socket.h"
#include "gateway/client_process.h"
#include "server/net/listener.h"
#include "server/net/proxy_header.h"
#include "server/runtime/log.h"

enum {
    TICKS_PER_PATIENCE = 6,
    WRONG_CODE_MS = 2 * SECOND_MS,
    HANGUP_MS = 3 * SECOND_MS, /* between SIGHUP and SIGKILL, and then for the last words */
    CHUNK_BYTES = 4096,
};

enum { WATCH_CHANNEL, WATCH_GATEWAY, WATCH_KNOCK, WATCH_CLIENT, WATCH_DIAL, WATCH_COUNT };

/* What the client would have written, had it not been killed. */
static const char RESTORE_TERMINAL[] =
    "\033[?1006l\033[?1000l\033[?2004l\033[?1l\033>\033[m\033[?25h\033[?1049l";

struct visit {
    const struct visit_setup *setup;
    int64_t patience_ms;
    struct channel channel;
    struct identity identity;
    struct client_plan plan;
    struct buffer proxy_header;
    struct client_process client;
    bool has_client_ended;
    int64_t pinged_ms;
};

static int tick_ms(const struct visit *visit)
{
    return (int)(visit->patience_ms / TICKS_PER_PATIENCE);
}

/* Should libssh ever fail to return, the alarm ends the process. */
static void wait_for(struct visit *visit, struct pollfd *fds, nfds_t count)
{
    alarm((unsigned)(2 * visit->setup->options->patience_seconds + MINUTE_MS / SECOND_MS));
    fds[WATCH_GATEWAY] = (struct pollfd){.fd = visit->setup->gateway_fd, .events = POLLIN};
    channel_wait(&visit->channel, fds, count, tick_ms(visit));
}

/* A real client speaks at once, though its user may then take a while over the host key. */
static bool await_wish(struct visit *visit)
{
    const struct channel *channel = &visit->channel;
    int64_t start_ms = now_ms();
    while (!channel_is_ready(channel)) {
        struct pollfd fds[WATCH_GATEWAY + 1];
        wait_for(visit, fds, COUNT_OF(fds));
        if (channel->is_closed || channel->is_flooded || fds[WATCH_GATEWAY].revents ||
            now_ms() - start_ms >= (channel->heard_ms ? visit->patience_ms : tick_ms(visit)))
            return false;
    }
    return true;
}

static bool claim_identity(struct visit *visit, struct problem *problem)
{
    const struct wish *wish = &visit->channel.wish;
    const char *code = grammar_read_user(wish->user, visit->plan.name);
    if (identity_claim(&visit->identity, visit->setup->identities, code, wish->fingerprint.bytes,
                       problem))
        return true;
    /* Meanwhile the guess holds one of the few places for those who are not yet playing. */
    if (problem->code == ERROR_DENIED)
        poll(NULL, 0, WRONG_CODE_MS);
    return false;
}

static struct address choose_public_address(const struct visit_setup *setup)
{
    struct address arrived = listener_name_socket(setup->fd);
    struct address address = *setup->options->address.host ? setup->options->address : arrived;
    address.port = setup->options->address.port ? setup->options->address.port : arrived.port;
    return address;
}

static void greet(struct visit *visit, const struct address *gateway)
{
    struct buffer line = {0};
    if (!visit->channel.wish.terminal)
        channel_tell(&visit->channel, "This is plain mode. For the full screen, give ssh -t.");
    if (visit->plan.return_user) {
        buffer_add(&line, "To come back to your name and your games: ");
        gateway_write_ssh(&line, gateway, visit->plan.return_user, false);
        channel_tell(&visit->channel, line.bytes);
    }
    buffer_free(&line);
}

static bool start_client(struct visit *visit, struct problem *problem)
{
    struct address address = choose_public_address(visit->setup);
    struct buffer gateway = {0};
    struct buffer user = {0};
    address_write(&gateway, &address);
    if (*visit->identity.return_code)
        buffer_printf(&user, "%s+%s", visit->plan.name, visit->identity.return_code);
    struct client_plan *plan = &visit->plan;
    plan->wish = &visit->channel.wish;
    plan->home = visit->identity.home.bytes;
    plan->return_user = user.bytes;
    plan->gateway = gateway.bytes;
    if (!plan->arguments[0] && visit->setup->options->is_hosted)
        plan->arguments[0] = "join";
    bool has_started = client_process_start(&visit->client, plan) ||
                       refuse(problem, ERROR_LIMIT, "This machine cannot take another guest: %s.",
                              strerror(errno));
    if (has_started)
        greet(visit, &address);
    buffer_free(&gateway);
    buffer_free(&user);
    return has_started;
}

static void write_proxy_header(struct visit *visit)
{
    struct sockaddr_storage guest = {0};
    struct sockaddr_storage own = {0};
    getpeername(visit->setup->fd, (struct sockaddr *)&guest, &(socklen_t){sizeof guest});
    getsockname(visit->setup->fd, (struct sockaddr *)&own, &(socklen_t){sizeof own});
    proxy_header_write(&visit->proxy_header, &guest, &own);
}

/* The header is written here, so that the client has no say in whose address it names. */
static void dial(struct visit *visit)
{
    const struct buffer *header = &visit->proxy_header;
    if (read(visit->client.dial_fd, &(char){0}, 1) != 1) {
        close(visit->client.dial_fd);
        visit->client.dial_fd = -1;
        return;
    }
    int fd = unix_socket_connect(visit->setup->options->server);
    bool is_open =
        fd >= 0 && socket_send(fd, header->bytes, header->length) == (ssize_t)header->length;
    unix_socket_send_fd(visit->client.dial_fd, is_open ? fd : -1);
    if (fd >= 0)
        close(fd);
}

static void take_output(struct visit *visit)
{
    char bytes[CHUNK_BYTES];
    ssize_t length = read(visit->client.fd, bytes, sizeof bytes);
    if (length > 0)
        buffer_add_bytes(&visit->channel.output, bytes, (size_t)length);
    visit->has_client_ended = length == 0 || (length < 0 && errno != EAGAIN);
}

static void pass_input(struct visit *visit)
{
    struct channel *channel = &visit->channel;
    int fd = visit->client.fd;
    if (channel->is_resized)
        ioctl(fd, TIOCSWINSZ, &channel->wish.window);
    channel->is_resized = false;
    if (channel->input.length > 0) {
        ssize_t written = write(fd, channel->input.bytes, channel->input.length);
        if (written > 0 || errno != EAGAIN)
            buffer_drop_front(&channel->input,
                              written > 0 ? (size_t)written : channel->input.length);
    }
    if (channel->input_ended && channel->input.length == 0 && !channel->wish.terminal)
        shutdown(fd, SHUT_WR);
}

/* NULL, or why the guest cannot stay. */
static const char *check_link(struct visit *visit)
{
    struct channel *channel = &visit->channel;
    int64_t now = now_ms();
    if (channel->is_closed)
        return "the connection was closed";
    if (channel->is_flooded)
        return "too much was sent";
    if (now - channel->heard_ms > 2 * visit->patience_ms)
        return "the link is dead";
    if (now - channel->flushed_ms > 2 * visit->patience_ms)
        return "the output was not being read";
    if (now - channel->typed_ms > (int64_t)visit->setup->options->idle_seconds * SECOND_MS)
        return "nothing was typed for a long time";
    if (now - channel->heard_ms >= tick_ms(visit) && now - visit->pinged_ms >= tick_ms(visit)) {
        visit->pinged_ms = now;
        channel_ping(channel);
    }
    return NULL;
}

/* Returns NULL when the client ends by itself, or else why it must. */
static const char *relay(struct visit *visit)
{
    const struct channel *channel = &visit->channel;
    const char *why = NULL;
    while (!visit->has_client_ended && !(why = check_link(visit))) {
        pass_input(visit);
        /* The client's output waits in its terminal until the guest has taken the last. */
        int wanted = (channel->output.length ? 0 : POLLIN) | (channel->input.length ? POLLOUT : 0);
        struct pollfd fds[WATCH_COUNT] = {
            [WATCH_KNOCK] = {.fd = visit->identity.knock_fd, .events = POLLIN},
            [WATCH_CLIENT] = {.fd = wanted ? visit->client.fd : -1, .events = (short)wanted},
            [WATCH_DIAL] = {.fd = visit->client.dial_fd, .events = POLLIN},
        };
        wait_for(visit, fds, WATCH_COUNT);
        if (fds[WATCH_GATEWAY].revents)
            return "the host has stopped";
        if (fds[WATCH_KNOCK].revents)
            return "you have connected from elsewhere";
        if (fds[WATCH_DIAL].revents && identity_trim(&visit->identity))
            return "you have used too many names";
        if (fds[WATCH_DIAL].revents)
            dial(visit);
        if (fds[WATCH_CLIENT].revents & ~POLLOUT)
            take_output(visit);
    }
    return why;
}

/* On SIGHUP the client keeps its seats and restores the terminal. */
static void hang_up(struct visit *visit)
{
    struct pollfd output = {.fd = visit->client.fd, .events = POLLIN};
    int64_t deadline_ms = now_ms() + HANGUP_MS;
    close(visit->client.dial_fd);
    kill(visit->client.pid, SIGHUP);
    while (!visit->has_client_ended && now_ms() < deadline_ms &&
           poll(&output, 1, timeout_until(deadline_ms, WAIT_FOREVER)) > 0)
        take_output(visit);
    if (!visit->has_client_ended && visit->channel.wish.terminal)
        buffer_add(&visit->channel.output, RESTORE_TERMINAL);
}

static void entertain(struct visit *visit)
{
    socket_send(visit->setup->gateway_fd, "", 1);
    log_info("%s came from %s", visit->plan.name, visit->setup->peer);
    const char *why = relay(visit);
    if (why)
        hang_up(visit);
    int status = client_process_reap(&visit->client);
    identity_release(&visit->identity);
    log_info("%s from %s left: %s", visit->plan.name, visit->setup->peer,
             why ? why : "the client ended");
    struct buffer farewell = {0};
    if (why) {
        buffer_printf(&farewell, "fiveline: disconnected, because %s.", why);
        channel_tell(&visit->channel, farewell.bytes);
    }
    buffer_free(&farewell);
    channel_finish(&visit->channel, status, now_ms() + (why ? HANGUP_MS : visit->patience_ms));
}

void visit_run(const struct visit_setup *setup)
{
    struct visit visit = {setup,
                          .patience_ms = (int64_t)setup->options->patience_seconds * SECOND_MS};
    struct problem problem;
    write_proxy_header(&visit);
    if (!channel_open(&visit.channel, setup->bind, setup->fd) || !await_wish(&visit))
        return;
    if (grammar_read_command(visit.channel.wish.command, visit.plan.arguments, &problem) &&
        claim_identity(&visit, &problem) && start_client(&visit, &problem)) {
        entertain(&visit);
        return;
    }
    if (problem.code != ERROR_SYNTAX)
        log_info("turned %s away: %s", setup->peer, problem.text);
    channel_tell(&visit.channel, problem.text);
    channel_finish(&visit.channel, EXIT_FAILURE, now_ms() + HANGUP_MS);
}
