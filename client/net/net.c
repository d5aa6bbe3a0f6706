#include "client/net/net.h"

#include <event2/event.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/sys/now.h"

enum {
    LEAVING_MS = 2 * SECOND_MS,
    FIRST_BACKOFF_MS = 100,
    MAX_BACKOFF_MS = 4 * SECOND_MS,
};

static void announce(struct net *net, enum net_change change, const struct problem *why)
{
    net->handler.on_change(net->handler.context, change, why);
}

/* The phase changes first, so that the completions find their own to be over. */
static void hang_up(struct net *net, const char *why)
{
    net->phase = PHASE_IDLE;
    link_drop(&net->link);
    requests_abandon(&net->requests, why);
}

static void forget_server(struct net *net)
{
    connector_forget(&net->connector);
    login_forget(&net->login);
}

static void end_nowhere(struct net *net, const struct problem *failure)
{
    forget_server(net);
    net->presence = OFFLINE;
    announce(net, NET_LEFT, NULL);
    completion_call(net->opened, NULL, failure);
}

static void give_up(struct net *net, const char *why)
{
    struct problem problem;
    problem_describe(&problem, ERROR_DENIED, "you are disconnected: %s", why);
    net->presence = OFFLINE;
    hang_up(net, why);
    announce(net, NET_GAVE_UP, &problem);
}

static void back_off(struct net *net)
{
    if (net->patience_ms > 0 && now_ms() - net->lost_ms > net->patience_ms) {
        give_up(net, "the server has been gone for a minute; run this again to carry on");
        return;
    }
    net->phase = PHASE_BACKING_OFF;
    timer_start(net->timer, net->backoff_ms);
    net->backoff_ms = (int)number_clamp(2 * (int64_t)net->backoff_ms, 0, MAX_BACKOFF_MS);
}

static void fail_attempt(struct net *net, const struct problem *why)
{
    hang_up(net, why->text);
    if (net->presence == RECONNECTING)
        back_off(net);
    else
        end_nowhere(net, why);
}

static void start_attempt(struct net *net)
{
    struct problem problem;
    net->phase = PHASE_GREETING;
    if (!connector_start(&net->connector, &problem))
        fail_attempt(net, &problem);
}

static void lose_link(struct net *net, const struct problem *why)
{
    /* A link that fails as soon as it is back must not be retried at full speed. */
    if (net->backoff_ms == 0 || now_ms() - net->lost_ms > 2 * MAX_BACKOFF_MS)
        net->backoff_ms = FIRST_BACKOFF_MS;
    net->presence = RECONNECTING;
    net->lost_ms = now_ms();
    back_off(net);
    requests_abandon(&net->requests, why->text);
    announce(net, NET_LOST, why);
}

/* Two phases end when the server has answered everything. */
static void check_answered(struct net *net)
{
    if (net_awaits_reply(net))
        return;
    if (net->phase == PHASE_LEAVING)
        timer_start(net->timer, 0);
    if (net->phase == PHASE_RESTORING) {
        net->phase = PHASE_IDLE;
        net->presence = ONLINE;
        net->is_closed_by_host = false;
        announce(net, NET_BACK, NULL);
    }
}

static void fail_login(struct net *net, const struct problem *failure)
{
    bool was_refused = net->link.state == LINK_OPEN;
    if (net->presence == RECONNECTING && was_refused && failure->code == ERROR_DENIED)
        give_up(net, failure->text);
    else if (net->presence == CONNECTING && !was_refused && --net->logins_left > 0)
        start_attempt(net);
    else
        fail_attempt(net, failure);
}

static void on_login(void *context, struct reply *reply, const struct problem *failure)
{
    struct net *net = context;
    if (net->phase != PHASE_LOGGING_IN)
        return;
    if (failure) {
        fail_login(net, failure);
    } else if (net->presence == RECONNECTING) {
        net->phase = PHASE_RESTORING;
        login_mute_again(&net->login);
        announce(net, NET_LOGGED_IN, NULL);
    } else {
        net->phase = PHASE_IDLE;
        net->presence = ONLINE;
        memcpy(net->server_id, net->connector.server_id, sizeof net->server_id);
        announce(net, NET_LOGGED_IN, NULL);
        completion_call(net->opened, reply, NULL);
    }
}

static void log_in(struct net *net)
{
    const struct completion done = {on_login, net};
    bool resumes = net->presence == RECONNECTING;
    struct problem problem;
    net->phase = PHASE_LOGGING_IN;
    link_expect_answer(&net->link, false);
    if (resumes && strcmp(net->connector.server_id, net->server_id) != 0)
        give_up(net, "another server has taken that address");
    else if (!(resumes ? login_resume : login_begin)(&net->login, done, &problem))
        fail_login(net, &problem);
}

static void on_close(void *context, const struct problem *why)
{
    struct net *net = context;
    struct problem problem;
    switch (net->phase) {
    case PHASE_IDLE:
        lose_link(net, why);
        break;
    case PHASE_GREETING:
        if (!connector_try_again(&net->connector, why, &problem))
            fail_attempt(net, &problem);
        break;
    case PHASE_RESTORING:
        fail_attempt(net, why);
        break;
    default:
        requests_abandon(&net->requests, why->text);
        check_answered(net);
    }
}

static void take_farewell(struct net *net, const struct message *bye)
{
    const struct keyword *reason = &bye->bye_reason;
    static const char *const WHY[BYE_REASON_COUNT] = {
        [BYE_REPLACED] = "you have connected from elsewhere",
        [BYE_KICKED] = "an administrator removed you",
        [BYE_SLOW] = "the server hung up",
        [BYE_SHUTDOWN] = "the server has stopped",
    };
    struct problem why;
    if (keyword_is_known(reason))
        problem_describe(&why, ERROR_NOT_FOUND, "%s", WHY[reason->index]);
    else
        problem_describe(&why, ERROR_NOT_FOUND, "the server hung up (%s)", reason->text);
    bool is_final = reason->index == BYE_REPLACED || reason->index == BYE_KICKED;
    net->is_closed_by_host =
        bye->is_hosted && net_kind(net) == SERVER_REMOTE && net->presence == ONLINE;
    link_drop(&net->link);
    if (is_final && net->presence != CONNECTING)
        give_up(net, why.text);
    else
        on_close(net, &why);
}

static void take_greeting(struct net *net, const struct message *message)
{
    struct problem why;
    if (connector_take_greeting(&net->connector, message, &why))
        log_in(net);
    else
        on_close(net, &why);
}

static void take_reply(struct net *net, const struct message *message)
{
    struct problem refusal;
    bool is_heard = requests_take_reply(&net->requests, message, &refusal);
    bool is_news = !is_heard && net->presence != RECONNECTING;
    net->handler.on_reply(net->handler.context, is_news ? &refusal : NULL);
    check_answered(net);
}

/* It pauses after a reply, so that the user sees its result before the events that follow it. */
static bool on_line(void *context, struct buffer *bytes)
{
    struct net *net = context;
    char *whole = memory_copy_text(bytes->bytes);
    struct message message;
    bool is_read = message_parse(bytes->bytes, bytes->length, &message);
    bool is_reply = is_read && (message.kind == MESSAGE_OK || message.kind == MESSAGE_ERR);
    if (net->phase == PHASE_GREETING)
        take_greeting(net, is_read ? &message : NULL);
    else if (is_reply)
        take_reply(net, &message);
    else if (is_read && message.kind == MESSAGE_BYE)
        take_farewell(net, &message);
    else if (is_read && MESSAGE_FORMATS[message.kind].subject == SUBJECT_REPLY)
        requests_keep_row(&net->requests, whole);
    else if (is_read)
        net->handler.on_event(net->handler.context, &message);
    message_free(&message);
    free(whole);
    return !is_reply;
}

static void go_to_next(struct net *net)
{
    struct problem problem;
    if (!net->stays)
        forget_server(net);
    if (!net->stays && !connector_choose(&net->connector, &net->next, &problem)) {
        end_nowhere(net, &problem);
    } else if (net_kind(net) == SERVER_NONE) {
        end_nowhere(net, NULL);
    } else {
        net->logins_left = net_kind(net) == SERVER_REMOTE ? 1 : LOCAL_TRIES;
        announce(net, NET_LEFT, NULL);
        start_attempt(net);
    }
}

static void on_timer(evutil_socket_t fd, short what, void *context)
{
    (void)fd;
    (void)what;
    struct net *net = context;
    if (net->phase == PHASE_LEAVING) {
        hang_up(net, "you have left the server");
        go_to_next(net);
    } else if (net->phase == PHASE_BACKING_OFF) {
        announce(net, NET_RETRYING, NULL);
        start_attempt(net);
    }
}

void net_init(struct net *net, struct event_base *base, struct net_handler handler,
              struct login_handler login_handler)
{
    *net = (struct net){
        .requests.link = &net->link,
        .connector.link = &net->link,
        .login = {&net->requests, &net->connector, .handler = login_handler},
        .handler = handler,
        .timer = evtimer_new(base, on_timer, net),
    };
    link_init(&net->link, base, (struct link_handler){net, on_line, on_close});
}

void net_free(struct net *net)
{
    hang_up(net, "interrupted");
    forget_server(net);
    link_destroy(&net->link);
    event_free(net->timer);
}

static void leave(struct net *net, struct completion done)
{
    net->opened = done;
    net->presence = CONNECTING;
    net->is_closed_by_host = false;
    net->phase = PHASE_LEAVING;
    timer_start(net->timer, LEAVING_MS);
    check_answered(net);
}

void net_open(struct net *net, const struct destination *destination, struct completion done)
{
    net->next = *destination;
    net->stays = false;
    leave(net, done);
}

void net_reopen(struct net *net, struct completion done)
{
    net->stays = true;
    leave(net, done);
}

bool net_check_online(const struct net *net, struct problem *problem)
{
    return (net->presence == ONLINE && net->link.state == LINK_OPEN) ||
           refuse(problem, ERROR_ILLEGAL, "there is no connection to the server%s",
                  net->presence == OFFLINE ? "" : " yet; reconnecting");
}

bool net_request(struct net *net, struct completion done, struct problem *problem,
                 const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    bool is_sent = net_check_online(net, problem) &&
                   requests_vsend(&net->requests, done, problem, format, arguments);
    va_end(arguments);
    return is_sent;
}

void net_tell(struct net *net, const char *format, ...)
{
    struct problem ignored;
    va_list arguments;
    va_start(arguments, format);
    if (net->presence == ONLINE)
        requests_vsend(&net->requests, (struct completion){0}, &ignored, format, arguments);
    va_end(arguments);
}

static void ignore_reply(void *context, struct reply *reply, const struct problem *failure)
{
    (void)context;
    (void)reply;
    (void)failure;
}

void net_try(struct net *net, const char *format, ...)
{
    struct problem ignored;
    va_list arguments;
    va_start(arguments, format);
    if (net->presence == ONLINE)
        requests_vsend(&net->requests, (struct completion){ignore_reply, NULL}, &ignored, format,
                       arguments);
    va_end(arguments);
}

void net_restore(struct net *net, const char *line)
{
    struct problem ignored;
    requests_send(&net->requests, (struct completion){0}, &ignored, "%s", line);
}
