#include "server/session/session.h"

#include "common/base/memory.h"
#include "common/sys/now.h"
#include "common/sys/socket.h"

/* A client may send this many seconds' worth of commands at once. */
enum { BURST_SECONDS = 2 };

/* The kernel's figure is an average that moves slowly, and asking for it is a system call. */
enum { ROUND_TRIP_USES = 4 };

struct session *session_open(struct sessions *sessions, struct connection *connection)
{
    struct session *session = memory_alloc(1, sizeof *session);
    session->sessions = sessions;
    session->connection = connection;
    return session;
}

/* Returns the player, still retained, or NULL. Its presence is not reported. */
static struct player *give_up_player(struct session *session)
{
    struct player *player = session->player;
    if (!player)
        return NULL;
    const struct session_handlers *handlers = &session->sessions->handlers;
    handlers->signing_out(handlers->context, session);
    id_index_remove(&session->sessions->online, session->serial);
    session->player = NULL;
    player->session = NULL;
    return player;
}

static void report_presence(const struct session *session, struct player *player)
{
    const struct session_handlers *handlers = &session->sessions->handlers;
    handlers->presence_changed(handlers->context, player);
}

static void go_away(struct session *session)
{
    struct player *player = give_up_player(session);
    if (player)
        report_presence(session, player);
    player_release(player);
}

static void free_if_finished(struct session *session)
{
    if (session->connection || session->waiting)
        return;
    for (int i = 0; i < session->muted_count; i++)
        free(session->muted_keys[i]);
    free(session->muted_keys);
    free(session);
}

void session_closed(struct session *session)
{
    go_away(session);
    session->connection = NULL;
    free_if_finished(session);
}

bool session_is_open(const struct session *session)
{
    return session->connection && !session->dismissed;
}

int session_round_trip_ms(struct session *session)
{
    if (session->round_trip_uses_left == 0) {
        session->round_trip_ms =
            socket_round_trip_ms(connection_transport(session->connection)->fd);
        session->round_trip_uses_left = ROUND_TRIP_USES;
    }
    session->round_trip_uses_left--;
    return session->round_trip_ms;
}

static void close_with(struct session *session, const struct message *last)
{
    session->dismissed = true;
    connection_close(session->connection, last);
}

void session_dismiss(struct session *session, const struct message *last)
{
    close_with(session, last);
    go_away(session);
}

void session_become(struct session *session, struct player *player)
{
    player_retain(player);
    if (session->player != player)
        go_away(session);
    /* Don't report the player as away: the others should not see a reconnect. */
    struct session *older = player->session;
    if (older && older != session)
        close_with(older, &(struct message){MESSAGE_BYE, .bye_reason.index = BYE_REPLACED});
    if (older)
        player_release(give_up_player(older));

    session->player = player;
    session->serial = ++session->sessions->last_serial;
    player->session = session;
    player_claim_name(player);
    id_index_add(&session->sessions->online, session->serial, session);
    connection_admit(session->connection);
    report_presence(session, player);
}

bool session_has_muted(const struct session *session, const struct player *speaker)
{
    for (int i = 0; session && i < session->muted_count; i++)
        if (strcmp(session->muted_keys[i], speaker->name_key) == 0)
            return true;
    return false;
}

void session_send(struct session *session, const struct buffer *lines, enum urgency urgency)
{
    if (session && session->connection && lines->length > 0)
        connection_send(session->connection, lines->bytes, lines->length, urgency);
}

void session_send_event(struct session *session, const struct message *event)
{
    struct buffer line = {0};
    message_write(&line, event);
    session_send(session, &line, URGENCY_PROMPT);
    buffer_free(&line);
}

void session_answer(struct session *session, const struct buffer *lines)
{
    if (session->connection)
        connection_answer(session->connection, lines->bytes, lines->length);
}

void session_answer_row(struct session *session, const struct message *row)
{
    if (session->connection)
        connection_answer_message(session->connection, row);
}

void session_answer_text(struct session *session, const char *text)
{
    struct buffer lines = {0};
    char *copy = memory_copy_text(text);
    for (char *rest = copy; rest && *rest;)
        message_write(&lines, &(struct message){MESSAGE_TEXT, .text = strsep(&rest, "\n")});
    free(copy);
    session_answer(session, &lines);
    buffer_free(&lines);
}

bool session_check_pace(struct session *session, int64_t now_ms, struct problem *problem)
{
    int per_second = session->sessions->config->limits.commands_per_second;
    struct rate rate = {BURST_SECONDS * per_second, BURST_SECONDS * SECOND_MS};
    return rate_limit_take(&session->commands, rate, now_ms) ||
           refuse(problem, ERROR_LIMIT, "slow down: at most %d commands a second", per_second);
}

void session_wait(struct session *session)
{
    session->waiting = true;
    connection_hold(session->connection);
}

static void reply(struct session *session, const struct message *message)
{
    session_answer_row(session, message);
    if (session->connection && session->waiting)
        connection_release(session->connection);
    session->waiting = false;
    free_if_finished(session);
}

void session_ok(struct session *session)
{
    session_ok_with(session, (struct ok_message){0});
}

void session_ok_with(struct session *session, struct ok_message keys)
{
    reply(session, &(struct message){MESSAGE_OK, .ok = keys});
}

void session_refuse(struct session *session, const struct problem *problem)
{
    struct message refusal = message_error(problem->code, problem->text);
    session->sessions->errors_total[problem->code]++;
    reply(session, &refusal);
}
