#include "client/session/status.h"

#include "client/session/view.h"
#include "client/words/describe.h"

static void write_waiting(struct buffer *out, const struct table *table)
{
    int missing = table_count_others(table, SEAT_EMPTY);
    if (missing == 1)
        buffer_add(out, "Waiting for one more player.");
    else if (missing > 1)
        buffer_printf(out, "Waiting for %d more players.", missing);
}

static void write_position(struct buffer *out, const struct session *session)
{
    const struct table *table = view_table(session);
    int ply = view_ply(session);
    buffer_printf(out, "Move %d of %d.%s", ply, table->ply, ply > 0 ? " " : "");
    if (ply > 0 && ply == table->ply && table->state == TABLE_OVER)
        describe_outcome(out, table);
    else if (ply > 0)
        describe_move(out, table, ply);
    if (table_is_my_turn(table))
        buffer_add(out, " It is your turn in the game: /live.");
}

enum urgency status_write(struct buffer *out, const struct session *session)
{
    const struct table *table = view_table(session);
    const struct review *review = &session->model.review;
    bool needs_link = !session->view.record && session->connection.kind != SERVER_NONE;
    if (needs_link && session->connection.presence != ONLINE) {
        buffer_add(out, session->connection.presence == RECONNECTING
                            ? "Connection lost. Reconnecting..."
                            : "Disconnected.");
        return URGENCY_ALERT;
    }
    if (!table)
        return URGENCY_NONE;
    if (table_asks_me(table)) {
        describe_proposal(out, table);
        return URGENCY_ALERT;
    }
    if (review_is_running(review))
        buffer_printf(out, "Reviewing: %d of %d positions. /cancel stops it.", review->judged,
                      review->count);
    else if (!view_is_live(session))
        write_position(out, session);
    else if (table->state == TABLE_WAITING)
        write_waiting(out, table);
    else if (table->state == TABLE_OVER)
        describe_outcome(out, table);
    else
        describe_due(out, table);
    if (table->proposers && view_is_live(session) && session->front.shows_board) {
        buffer_add(out, " ");
        describe_proposal(out, table);
    }
    return view_is_live(session) && table_is_my_turn(table) ? URGENCY_TURN : URGENCY_NONE;
}

static void suggest(struct suggestions *suggestions, bool is_apt, const char *line)
{
    if (is_apt)
        suggestions->lines[suggestions->count++] = line;
}

static struct suggestions suggest_decision(const struct due *due)
{
    static const char *const NUMBERS[MAX_OFFERS] = {"1", "2", "3", "4",  "5",  "6",
                                                    "7", "8", "9", "10", "11", "12"};
    struct suggestions all = {.is_choice = true};
    for (int choice = 0; due->kind == ACTION_SWAP && choice < CHOICE_COUNT; choice++)
        suggest(&all, due->choices >> choice & 1, CHOICE_NAMES[choice]);
    for (int i = 0; due->kind == ACTION_COUNT && i < due->count; i++)
        suggest(&all, true, NUMBERS[i]);
    return all;
}

static bool can_be_reviewed(const struct session *session, const struct table *table)
{
    return table->settings.rules.players == MIN_PLAYERS && table->ply > 0 &&
           session->model.review.count == 0 && (table->state == TABLE_OVER || session->view.record);
}

static struct suggestions suggest_study(const struct session *session, const struct table *table)
{
    struct suggestions all = {0};
    suggest(&all, !session->front.shows_board, "/next");
    suggest(&all, !session->front.shows_board, "/back");
    suggest(&all, can_be_reviewed(session, table), "/review");
    suggest(&all, review_is_running(&session->model.review), "/cancel");
    suggest(&all, session->model.review.is_complete, "/mistake");
    suggest(&all, true, "/play");
    suggest(&all, true, session->view.record ? "/menu" : "/live");
    return all;
}

struct suggestions status_suggest(const struct session *session)
{
    const struct table *table = view_table(session);
    struct suggestions all = {0};
    if (!table)
        return all;
    if (table_asks_me(table))
        return (struct suggestions){{"yes", "no"}, 2, .is_choice = table->state == TABLE_OVER};
    if (!view_is_live(session))
        return suggest_study(session, table);
    if (table_is_my_turn(table) &&
        (table->due.kind == ACTION_SWAP || table->due.kind == ACTION_COUNT))
        return suggest_decision(&table->due);

    bool plays = table->my_seats && table->state == TABLE_PLAYING;
    bool is_over = table->state == TABLE_OVER;
    all.is_choice = table->state != TABLE_PLAYING;
    suggest(&all, plays, "/undo");
    suggest(&all, plays && !table->settings.rated, "/hint");
    suggest(&all, plays, "/draw");
    suggest(&all, plays, "/resign");
    suggest(&all, table->state == TABLE_WAITING && table->my_seats, "/addai");
    suggest(&all, is_over && table->my_seats && !table_count_others(table, SEAT_EMPTY), "/rematch");
    suggest(&all, can_be_reviewed(session, table), "/review");
    suggest(&all, is_over, "/save");
    suggest(&all, !plays, "/menu");
    suggest(&all, !plays, "/quit");
    return all;
}

void status_tell_review(struct session *session)
{
    const struct review *review = &session->model.review;
    const struct table *table = view_table(session);
    if (!table)
        return;
    struct buffer text = {0};
    buffer_add(&text, "The review is done.");
    if (review->lost > 0 && review->lost <= table->ply) {
        buffer_printf(&text, " Move %d lost the game: ", review->lost);
        describe_move(&text, table, review->lost);
    }
    int missed = 0;
    for (int ply = 0; ply < review->count; ply++)
        if (review->positions[ply].missed)
            buffer_printf(&text, "%s %d", missed++ ? "," : " Forced wins were missed at move",
                          ply + 1);
    buffer_add(&text, missed ? "." : " No forced win was missed.");
    session_note(session, NOTE_ANSWER, "%s", text.bytes);
    buffer_free(&text);
}

bool status_is_busy(const struct session *session)
{
    const struct connection *connection = &session->connection;
    if (connection->presence == RECONNECTING) {
        const struct table *table = view_lobby(session);
        return table && table->state != TABLE_OVER;
    }
    return connection->presence == ONLINE &&
           (connection->answered < connection->sent || session->play.hint_turn != 0 ||
            review_is_running(&session->model.review));
}
