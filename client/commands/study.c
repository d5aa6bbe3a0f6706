#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include "client/commands/create.h"
#include "client/commands/handlers.h"
#include "client/home/profile.h"
#include "client/model/fields.h"
#include "client/session/connection.h"
#include "client/session/view.h"
#include "client/words/describe.h"
#include "common/base/memory.h"

/* A lobby's last move is its live position, unless there is a review to look at. */
static bool go_to(struct session *session, int64_t ply)
{
    int plies = view_table(session)->ply;
    bool is_live = session->view.lobby && ply >= plies && session->model.review.count == 0;
    session->view.ply = is_live ? LIVE : (int)number_clamp(ply, 0, plies);
    return true;
}

static bool read_moves(struct session *session, const char *arguments, int *moves)
{
    *moves = 1;
    return !*arguments || number_parse_int(arguments, 0, INT32_MAX, moves) ||
           session_refuse(session, "\"%s\" is not a number of moves", arguments);
}

bool study_next(struct session *session, const char *arguments)
{
    int moves;
    return read_moves(session, arguments, &moves) &&
           go_to(session, (int64_t)view_ply(session) + moves);
}

bool study_back(struct session *session, const char *arguments)
{
    int moves;
    return read_moves(session, arguments, &moves) && go_to(session, view_ply(session) - moves);
}

bool study_go(struct session *session, const char *arguments)
{
    int ply;
    return read_moves(session, arguments, &ply) && go_to(session, ply);
}

bool study_live(struct session *session, const char *arguments)
{
    (void)arguments;
    session->view.ply = session->view.lobby ? LIVE : view_table(session)->ply;
    return true;
}

/* The rules and the first so many moves, as keys; false unless the colours take turns. */
static bool write_position(struct session *session, struct buffer *out, const char *key, int plies)
{
    const struct table *table = view_table(session);
    const struct rules *rules = &table->settings.rules;
    buffer_printf(out, "rule=%s size=%dx%d k=%d", RULE_NAMES[rules->rule], rules->width,
                  rules->height, rules->k);
    for (int i = 0; i < plies; i++) {
        if (table->moves[i].color != i % rules->players + 1)
            return session_refuse(session, "the colours do not take turns in this game");
        if (i == 0)
            buffer_printf(out, " %s=", key);
        buffer_printf(out, "%s%s", i > 0 ? "," : "", point_name(table->moves[i].at).text);
    }
    return true;
}

bool study_review(struct session *session, const char *arguments)
{
    (void)arguments;
    const struct table *table = view_table(session);
    if (table->settings.rules.players != MIN_PLAYERS || table->ply == 0)
        return session_refuse(session, "a review needs two players and some moves");
    if (session->view.lobby && table->my_seats && table->state == TABLE_PLAYING)
        return session_refuse(session, "a review comes after the game; until then there is /hint");
    int plies = table->ply;
    struct buffer position = {0};
    bool has_begun = write_position(session, &position, "moves", plies) &&
                     connection_ensure(session) &&
                     session_ask(session, "REVIEW %s", position.bytes);
    buffer_free(&position);
    if (!has_begun || !view_table(session))
        return false;
    const struct line *reply = &session->reply.line;
    review_begin(&session->model.review, field_number(reply, "review", INT64_MAX),
                 (int)field_number(reply, "positions", MAX_REVIEWED_POSITIONS));
    return go_to(session, view_ply(session));
}

bool study_cancel(struct session *session, const char *arguments)
{
    (void)arguments;
    if (!review_is_running(&session->model.review))
        return session_refuse(session, "no review is running");
    review_free(&session->model.review);
    session_note(session, NOTE_ANSWER, "The review is stopped.");
    return session_send(session, "CANCEL");
}

bool study_mistake(struct session *session, const char *arguments)
{
    (void)arguments;
    const struct review *review = &session->model.review;
    if (!review->is_complete)
        return session_refuse(session, "that needs a finished /review");
    for (int i = 1; i <= review->count; i++) {
        int ply = (view_ply(session) + i) % review->count;
        if (review->positions[ply].missed || review->lost == ply + 1)
            return go_to(session, ply);
    }
    session_note(session, NOTE_ANSWER, "The review found no mistake.");
    return true;
}

bool study_play_on(struct session *session, const char *arguments)
{
    const struct table *table = view_table(session);
    int players = table->settings.rules.players;
    int ply = view_ply(session);
    if (session->view.lobby && table->settings.rated && table->state == TABLE_PLAYING)
        return session_refuse(session, "not while a rated game is running");
    struct buffer text = {0};
    struct options options = {0};
    /* Seat 1 is the user's, and is to hold the colour whose turn it is. */
    buffer_printf(&text, "%s%s players=%d first=%d ",
                  *arguments && !strchr(arguments, '=') ? "level=" : "", arguments, players,
                  (players - ply % players) % players + 1);
    bool has_begun = write_position(session, &text, "from", ply) &&
                     options_parse_text(&options, MODE_AI, text.bytes, &session->problem) &&
                     connection_ensure(session) && create_game(session, &options);
    options_free(&options);
    buffer_free(&text);
    return has_begun;
}

bool study_board(struct session *session, const char *arguments)
{
    if (*arguments) {
        bool is_on = strcasecmp(arguments, "off") != 0;
        profile_set("board", is_on ? "yes" : "no");
        session_note(session, NOTE_ANSWER, "The board is printed %s.",
                     is_on ? "after every move" : "when you ask");
        return true;
    }
    struct scene *scene = memory_alloc(1, sizeof *scene);
    struct buffer text = {0};
    view_scene(session, scene);
    scene_write(&text, scene);
    const struct table *table = view_table(session);
    for (int color = 1; color <= table->settings.rules.players; color++) {
        buffer_printf(&text, "%s%s is ", color > 1 ? ", " : "", scene->symbols[color]);
        describe_actor(&text, table, table->seat_of_color[color]);
    }
    struct page page = {0};
    page_add_lines(&page, text.bytes);
    session->front.show_page(session->front.self, &page);
    buffer_free(&text);
    free(scene);
    return true;
}

bool study_stones(struct session *session, const char *arguments)
{
    (void)arguments;
    const struct table *table = view_table(session);
    struct page page = {0};
    for (int color = 1; color <= table->settings.rules.players; color++) {
        struct buffer points = {0};
        for (int i = 0; i < view_ply(session); i++)
            if (table->moves[i].color == color && !point_is_pass(table->moves[i].at))
                buffer_printf(&points, "%s%s", points.length > 0 ? ", " : "",
                              describe_point(table->moves[i].at).text);
        page_add(&page, NULL, "%s: %s.", describe_color(color),
                 points.length > 0 ? points.bytes : "no stones");
        buffer_free(&points);
    }
    session->front.show_page(session->front.self, &page);
    return true;
}
