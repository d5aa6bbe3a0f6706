#include "gateway/channel.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/sys/now.h"
#include "gateway/host_key.h"

/* The client takes some 80 bytes for each cell. */
enum { USUAL_COLUMNS = 80, USUAL_ROWS = 24, MAX_COLUMNS = 256, MAX_ROWS = 110 };

enum { MAX_UNREAD_BYTES = 256 * 1024, CLOSING_MS = SECOND_MS };

/* In bytes. A key that is held down sends a tenth of it. */
static const struct rate MAX_RECEIVED = {1024 * 1024, MINUTE_MS};

static int on_data(ssh_session session, ssh_channel from, void *bytes, uint32_t length,
                   int is_stderr, void *context)
{
    (void)session;
    (void)from;
    struct channel *channel = context;
    channel->is_flooded |= channel->input.length + length > MAX_UNREAD_BYTES;
    if (!is_stderr && !channel->is_flooded)
        buffer_add_bytes(&channel->input, bytes, length);
    channel->typed_ms = now_ms();
    return (int)length;
}

static void on_eof(ssh_session session, ssh_channel from, void *context)
{
    (void)session;
    (void)from;
    ((struct channel *)context)->input_ended = true;
}

static void on_close(ssh_session session, ssh_channel from, void *context)
{
    (void)session;
    (void)from;
    ((struct channel *)context)->is_closed = true;
}

static int on_resize(ssh_session session, ssh_channel from, int columns, int rows, int width_pixels,
                     int height_pixels, void *context)
{
    (void)session;
    (void)from;
    (void)width_pixels;
    (void)height_pixels;
    struct channel *channel = context;
    channel->wish.window = (struct winsize){
        .ws_col = (unsigned short)(columns ? number_clamp(columns, 1, MAX_COLUMNS) : USUAL_COLUMNS),
        .ws_row = (unsigned short)(rows ? number_clamp(rows, 1, MAX_ROWS) : USUAL_ROWS)};
    channel->is_resized = true;
    return SSH_OK;
}

static int on_pty(ssh_session session, ssh_channel from, const char *terminal, int columns,
                  int rows, int width_pixels, int height_pixels, void *context)
{
    struct wish *wish = &((struct channel *)context)->wish;
    if (wish->terminal || wish->command)
        return SSH_ERROR;
    wish->terminal = memory_copy_text(terminal);
    return on_resize(session, from, columns, rows, width_pixels, height_pixels, context);
}

static int on_exec(ssh_session session, ssh_channel from, const char *command, void *context)
{
    (void)session;
    (void)from;
    struct wish *wish = &((struct channel *)context)->wish;
    if (wish->command)
        return SSH_ERROR;
    wish->command = memory_copy_text(command);
    return SSH_OK;
}

static int on_shell(ssh_session session, ssh_channel from, void *context)
{
    return on_exec(session, from, "", context);
}

static ssh_channel on_open(ssh_session session, void *context)
{
    struct channel *channel = context;
    if (!channel->wish.user || channel->channel)
        return NULL;
    channel->channel_callbacks = (struct ssh_channel_callbacks_struct){
        .userdata = channel,
        .channel_data_function = on_data,
        .channel_eof_function = on_eof,
        .channel_close_function = on_close,
        .channel_pty_request_function = on_pty,
        .channel_pty_window_change_function = on_resize,
        .channel_shell_request_function = on_shell,
        .channel_exec_request_function = on_exec,
    };
    ssh_callbacks_init(&channel->channel_callbacks);
    channel->channel = ssh_channel_new(session);
    ssh_set_channel_callbacks(channel->channel, &channel->channel_callbacks);
    return channel->channel;
}

/* A key is first offered unsigned, which proves nothing. */
static int on_key(ssh_session session, const char *user, ssh_key key, char signature, void *context)
{
    (void)session;
    struct wish *wish = &((struct channel *)context)->wish;
    if (signature == SSH_PUBLICKEY_STATE_NONE)
        return SSH_AUTH_SUCCESS;
    if (signature != SSH_PUBLICKEY_STATE_VALID || wish->user)
        return SSH_AUTH_DENIED;
    wish->user = memory_copy_text(user);
    key_write_fingerprint(&wish->fingerprint, key);
    return SSH_AUTH_SUCCESS;
}

/* Whatever has no callback of its own. Accepting the method "none" would keep clients from offering
 * their keys, so a guest without one comes in by keyboard-interactive, and is asked nothing. */
static int on_other(ssh_session session, ssh_message message, void *context)
{
    enum { ANSWERED = 0, TO_BE_REFUSED = 1 };
    (void)session;
    struct wish *wish = &((struct channel *)context)->wish;
    if (wish->user || ssh_message_type(message) != SSH_REQUEST_AUTH ||
        ssh_message_subtype(message) != SSH_AUTH_METHOD_INTERACTIVE ||
        !ssh_message_auth_user(message))
        return TO_BE_REFUSED;
    wish->user = memory_copy_text(ssh_message_auth_user(message));
    ssh_message_auth_reply_success(message, 0);
    return ANSWERED;
}

static void exchange_keys(struct channel *channel)
{
    int result = ssh_handle_key_exchange(channel->session);
    channel->is_closed |= result == SSH_ERROR;
    if (result != SSH_OK)
        return;
    channel->event = ssh_event_new();
    channel->is_closed |= ssh_event_add_session(channel->event, channel->session) != SSH_OK;
}

bool channel_open(struct channel *channel, ssh_bind bind, int fd)
{
    ssh_session session = ssh_new();
    *channel = (struct channel){
        .session = session,
        .typed_ms = now_ms(),
        .flushed_ms = now_ms(),
        .server_callbacks = {.userdata = channel,
                             .auth_pubkey_function = on_key,
                             .channel_open_request_session_function = on_open},
    };
    /* Compression would let a few bytes pass for many. */
    if (!session || ssh_bind_accept_fd(bind, session, fd) != SSH_OK ||
        ssh_options_set(session, SSH_OPTIONS_COMPRESSION, "no") != SSH_OK)
        return false;
    /* These can be called before the exchange of keys has returned. */
    ssh_callbacks_init(&channel->server_callbacks);
    ssh_set_server_callbacks(session, &channel->server_callbacks);
    ssh_set_message_callback(session, on_other, channel);
    ssh_set_auth_methods(session, SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE);
    ssh_set_counters(session, &channel->counter, NULL);
    ssh_set_blocking(session, 0);
    exchange_keys(channel);
    return !channel->is_closed;
}

static bool is_congested(const struct channel *channel)
{
    return ssh_get_status(channel->session) & SSH_WRITE_PENDING;
}

static void flush(struct channel *channel)
{
    struct buffer *output = &channel->output;
    if (output->length > 0 && !is_congested(channel) &&
        ssh_channel_window_size(channel->channel) > 0) {
        int written = ssh_channel_write(channel->channel, output->bytes, (uint32_t)output->length);
        if (written > 0)
            buffer_drop_front(output, (size_t)written);
    }
}

static void take_stock(struct channel *channel)
{
    int64_t now = now_ms();
    if (channel->counter.in_bytes > 0) {
        channel->heard_ms = now;
        rate_limit_spend(&channel->received, MAX_RECEIVED, (int64_t)channel->counter.in_bytes, now);
        channel->is_flooded |= !rate_limit_has_room(&channel->received, MAX_RECEIVED, now);
        channel->counter.in_bytes = 0;
    }
    if (channel->output.length == 0 && !is_congested(channel))
        channel->flushed_ms = now;
    channel->is_closed |= (ssh_get_status(channel->session) & (SSH_CLOSED | SSH_CLOSED_ERROR)) != 0;
}

void channel_wait(struct channel *channel, struct pollfd *fds, nfds_t count, int timeout_ms)
{
    /* Writing reads too, and either may give the caller something to do. */
    size_t unsent = channel->output.length;
    flush(channel);
    bool has_news = channel->output.length < unsent || channel->counter.in_bytes > 0;
    /* A peer that does not read is not read either, or the answers to it would pile up. */
    fds[0] = (struct pollfd){.fd = channel->is_closed ? -1 : ssh_get_fd(channel->session),
                             .events = is_congested(channel) ? POLLOUT : POLLIN};
    poll(fds, count, has_news ? 0 : timeout_ms);
    if (fds[0].revents && !channel->event)
        exchange_keys(channel);
    else if (fds[0].revents)
        channel->is_closed |= ssh_event_dopoll(channel->event, 0) == SSH_ERROR;
    take_stock(channel);
}

void channel_tell(struct channel *channel, const char *line)
{
    if (channel->wish.terminal) {
        buffer_printf(&channel->output, "%s\r\n", line);
        return;
    }
    ssh_channel_write_stderr(channel->channel, line, (uint32_t)strlen(line));
    ssh_channel_write_stderr(channel->channel, "\n", 1);
}

void channel_ping(struct channel *channel)
{
    if (!is_congested(channel))
        ssh_send_keepalive(channel->session);
}

static void wait_until(struct channel *channel, int64_t deadline_ms)
{
    channel_wait(channel, &(struct pollfd){0}, 1, timeout_until(deadline_ms, WAIT_FOREVER));
    channel->is_closed |= now_ms() >= deadline_ms;
}

void channel_finish(struct channel *channel, int status, int64_t deadline_ms)
{
    while (!channel->is_closed && (channel->output.length > 0 || is_congested(channel)))
        wait_until(channel, deadline_ms);
    if (channel->is_closed)
        return;
    ssh_channel_request_send_exit_status(channel->channel, status);
    ssh_channel_close(channel->channel);
    /* Hanging up first could reset the connection ahead of the last words. */
    channel->channel_callbacks.channel_close_function = NULL;
    for (deadline_ms = now_ms() + CLOSING_MS; !channel->is_closed;)
        wait_until(channel, deadline_ms);
}
