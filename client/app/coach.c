#include "client/app/coach.h"

#include <inttypes.h>

#include "client/present/coaching.h"

void coach_take_threats(struct view *view, struct reply *reply, struct buffer *out)
{
    const struct lobby *lobby = view_lobby(view);
    struct threats threats = {0};
    for (const struct message *row;
         lobby && threats.count < MAX_THREATS && (row = reply_take_row(reply, MESSAGE_THREAT));) {
        const struct threat_message *told = &row->threat;
        if (keyword_is_known(&told->kind) && row->id == lobby->id)
            threats.items[threats.count++] =
                (struct threat){told->kind.index, told->color, told->from, told->to, told->next};
    }
    if (threats.count == 0)
        return;
    view->pointed_out = threats;
    coaching_describe_threats(out, &lobby->settings.rules, &threats);
    if (lobby_is_my_turn(lobby) && lobby->due.kind == ACTION_MOVE)
        coaching_advise(out, lobby, &threats);
}

static bool has_asked(const struct coach *coach, const struct lobby *lobby)
{
    return coach->serial == coach->view->serial && coach->turn == lobby->due.number;
}

/* Where the server allows no coach, or has none, it stays silent; /threats says why. */
static void on_threats(void *context, struct reply *reply, const struct problem *failure)
{
    struct coach *coach = context;
    const struct lobby *lobby = view_lobby(coach->view);
    if (failure || !lobby || !has_asked(coach, lobby))
        return;
    struct buffer text = {0};
    coach_take_threats(coach->view, reply, &text);
    if (text.length > 0)
        frontend_note(coach->view->frontend, NOTE_ANSWER, "Coach: %s", text.bytes);
    buffer_free(&text);
}

void coach_keep_up(struct coach *coach)
{
    struct view *view = coach->view;
    const struct lobby *lobby = view_lobby(view);
    if (!coach->is_on || !lobby || !lobby_is_my_turn(lobby) || lobby->due.kind != ACTION_MOVE ||
        lobby_forbids_help(lobby) || view->net->presence != ONLINE || has_asked(coach, lobby))
        return;
    coach->serial = view->serial;
    coach->turn = lobby->due.number;
    net_request(view->net, (struct completion){on_threats, coach}, &(struct problem){0},
                "THREATS %" PRId64, lobby->id);
}

void coach_add_reason(const struct view *view, struct buffer *out)
{
    const struct lobby *lobby = view_lobby(view);
    if (lobby->hint.count == 0 || lobby->hint_outlook == HINT_LOSES ||
        board_get(&lobby->board, lobby->hint.items[0]) != NO_STONE)
        return;
    /* Scripts know the hint's own line, so it stays as it is. */
    buffer_add(out, view->frontend->type->shows_board ? " " : "\n");
    coaching_give_reason(out, lobby, lobby->hint.items[0]);
}
