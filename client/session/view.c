#include "client/session/view.h"

#include <inttypes.h>

#include "client/model/fields.h"

struct table *view_lobby(const struct session *session)
{
    return model_table(&session->model, session->view.lobby);
}

struct table *view_table(const struct session *session)
{
    return session->view.record ? session->view.record : view_lobby(session);
}

int view_ply(const struct session *session)
{
    int plies = view_table(session)->ply;
    return view_is_live(session) || session->view.ply > plies ? plies : session->view.ply;
}

void view_scene(const struct session *session, struct scene *scene)
{
    const struct scene_wishes wishes = {
        .ply = view_ply(session),
        .is_live = view_is_live(session),
        .is_ascii = session->is_ascii,
        .keeps_symbols = session->options->values[OPTION_SYMBOL] != NULL,
        .review = &session->model.review,
        .offers = &session->play.offers,
    };
    scene_build(scene, view_table(session), &wishes);
}

static void drop_review(struct session *session)
{
    if (review_is_running(&session->model.review))
        session_send(session, "CANCEL");
    review_free(&session->model.review);
}

void view_clear(struct session *session)
{
    table_free(session->view.record);
    buffer_free(&session->view.record_text);
    session->view = (struct view){.ply = LIVE, .serial = session->view.serial + 1};
    buffer_free(&session->play.answer);
    points_free(&session->play.offers);
    session->play = (struct play){0};
    buffer_free(&session->invitation);
    review_free(&session->model.review);
}

void view_leave(struct session *session)
{
    struct problem problem = session->problem;
    const struct table *table = view_lobby(session);
    drop_review(session);
    if (table && (table->state != TABLE_PLAYING || !table->my_seats)) {
        session_send(session, "LEAVE %" PRId64, table->id);
        model_forget_table(&session->model, table->id);
    }
    view_clear(session);
    session->problem = problem;
}

void view_show_lobby(struct session *session, int64_t id)
{
    struct connection *connection = &session->connection;
    if (session->view.lobby != id)
        view_leave(session);
    session->view.lobby = id;
    session->view.ply = LIVE;
    /* To a follower of the list, GONE may only mean that a lobby is no longer listed. */
    if (connection->follows_list)
        session_send(session, "LIST follow=no");
    connection->follows_list = false;
}

void view_show_record(struct session *session, struct table *record, const char *text)
{
    view_leave(session);
    session->view.record = record;
    session->view.ply = 0;
    buffer_add(&session->view.record_text, text);
}

void view_lose_lobby(struct session *session, struct table *table)
{
    session_note(session, NOTE_NEWS, "Lobby %" PRId64 " has closed.", table->id);
    if (table->ply == 0) {
        table_free(table);
        view_clear(session);
        return;
    }
    table_clear_due(table);
    table->proposers = 0;
    buffer_clear(&session->play.answer);
    session->view.lobby = 0;
    session->view.record = table;
    if (view_is_live(session))
        session->view.ply = table->ply;
}

void view_follow(struct session *session, const struct line *event)
{
    if (line_is(event, "HINT") || line_is(event, "TURN") || line_is(event, "END"))
        session->play.hint_turn = 0;
    if (line_is(event, "OFFERED") || line_is(event, "UNDO") || line_is(event, "END"))
        points_free(&session->play.offers);
    if (!session->is_quiet && (line_is(event, "START") || line_is(event, "UNDO"))) {
        drop_review(session);
        session->view.ply = LIVE;
    }
}

static void send_answer(struct session *session)
{
    if (session->connection.presence == ONLINE &&
        session_send(session, "%s", session->play.answer.bytes))
        session->play.answer_number = session->connection.sent;
}

bool view_answer(struct session *session, int64_t turn, const char *verb, const char *answer)
{
    struct play *play = &session->play;
    if (!view_lobby(session) || session->connection.presence == OFFLINE)
        return session_refuse(session, "there is no connection to the game; /menu goes back");
    if (play->answer.length > 0)
        return session_refuse(session, "your last move is still on its way");
    buffer_printf(&play->answer, "%s %" PRId64 " %s turn=%" PRId64, verb, session->view.lobby,
                  answer, turn);
    play->answer_number = 0;
    send_answer(session);
    return true;
}

void view_resume(struct session *session)
{
    const struct table *table = view_lobby(session);
    struct buffer *answer = &session->play.answer;
    const char *turn = strrchr(buffer_text(answer), '=');
    int64_t number = 0;
    if (table && turn && number_parse(turn + 1, 0, INT64_MAX, &number) &&
        number == table->due.number && table_is_my_turn(table))
        send_answer(session);
    else
        buffer_clear(answer);
}

static void play_forced_move(struct session *session, const struct table *table)
{
    const struct due *due = &table->due;
    struct play *play = &session->play;
    if (!table_is_my_turn(table) || due->kind != ACTION_MOVE || !due->inside.is_set ||
        !point_equal(due->inside.low, due->inside.high) || play->forced_turn == due->number ||
        !view_answer(session, due->number, "MOVE", point_name(due->inside.low).text))
        return;
    play->forced_turn = due->number;
    play->forced_move = due->inside.low;
    play->has_forced_move = true;
}

bool view_list_lobbies(struct session *session)
{
    bool follows = !view_lobby(session);
    session->model.listed_count = 0;
    session->connection.follows_list = follows;
    if (!session_ask(session, "LIST%s", follows ? " follow=yes" : ""))
        return false;
    for (int64_t after = 0; session->model.listed_count < MAX_LISTED;) {
        int64_t next = field_number(&session->reply.line, "next", INT64_MAX);
        if (next <= after)
            break;
        after = next;
        if (!session_ask(session, "LIST after=%" PRId64, after))
            return false;
    }
    return true;
}

void view_keep_up(struct session *session)
{
    const struct connection *connection = &session->connection;
    if (connection->presence != ONLINE || session->is_done)
        return;
    const struct table *lobby = view_lobby(session);
    if (lobby && session->play.answer.length == 0)
        play_forced_move(session, lobby);
    if (!view_table(session) && connection->kind != SERVER_PRIVATE && !connection->follows_list)
        view_list_lobbies(session);
}
