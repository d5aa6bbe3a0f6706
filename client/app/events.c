#include "client/app/events.h"

#include <inttypes.h>
#include <string.h>

#include "client/app/auto_skill.h"
#include "client/app/coach.h"
#include "client/app/practice.h"
#include "client/app/status.h"
#include "client/config/profile.h"
#include "client/present/describe.h"
#include "client/study/annotate.h"
#include "common/sys/now.h"
#include "common/text/text.h"

static void tell(struct view *view, const struct message *event, const struct seat *before)
{
    const struct lobby *lobby = view_lobby(view);
    struct buffer text = {0};
    enum note_kind kind = lobby ? narrate(&text, lobby, event, before) : NOTE_PLAY;
    if (lobby && event->kind == MESSAGE_HINT)
        coach_add_reason(view, &text);
    if (text.length > 0)
        frontend_note(view->frontend, kind, "%s", text.bytes);
    buffer_free(&text);
}

/* A game goes on while the user is at the menu or another board, and must not do so unnoticed. */
static void tell_from_elsewhere(struct view *view, const struct message *event)
{
    const struct lobby *lobby = model_lobby(view->model, event->id);
    /* Whoever opened a board for others has no more to do there. */
    if (lobby && !lobby->my_seats && event->kind == MESSAGE_START) {
        view_quit_lobby(view, lobby->id);
        return;
    }
    if (!lobby || !lobby->my_seats || lobby_count_others(lobby, SEAT_HUMAN) == 0)
        return;
    struct buffer text = {0};
    if (event->kind == MESSAGE_START && !lobby->tournament)
        view_call(view, lobby);
    else if (event->kind == MESSAGE_ASKED && lobby_asks_me(lobby))
        describe_proposers(&text, lobby);
    else if (event->kind == MESSAGE_MOVE)
        describe_move(&text, lobby, lobby->ply);
    else if (event->kind == MESSAGE_END)
        describe_outcome(&text, lobby);
    if (text.length > 0)
        frontend_note(view->frontend, NOTE_ANSWER,
                      "In lobby %" PRId64 ": %s /resume %" PRId64 " goes there.", lobby->id,
                      text.bytes, lobby->id);
    buffer_free(&text);
}

/* The same turn comes again when its clock stops or starts, as it does with a failing disk. */
static void tell_of_clock(struct view *view, const struct turn_message *turn)
{
    const struct due *due = &view_lobby(view)->due;
    if (turn->number == due->number && turn->is_paused != due->is_paused)
        frontend_note(view->frontend, NOTE_NEWS,
                      turn->is_paused ? "The clock has stopped." : "The clock is running.");
}

static void take_of_shown(struct view *view, const struct message *event)
{
    if (event->kind == MESSAGE_GONE) {
        view_lose_lobby(view, model_take_lobby(view->model, view->lobby));
        model_apply(view->model, event, now_ms());
        return;
    }
    struct seat before[MAX_PLAYERS + 1];
    memcpy(before, view_lobby(view)->seats, sizeof before);
    if (event->kind == MESSAGE_TURN)
        tell_of_clock(view, &event->turn);
    if (!model_apply(view->model, event, now_ms()))
        return;
    view_follow(view, event);
    if (event->kind == MESSAGE_END)
        practice_keep_game(view_lobby(view));
    if (!view->is_quiet)
        tell(view, event, before);
    auto_skill_follow(view, event);
}

/* The full screen shows an invitation for as long as it stands. */
static void tell_invitation(struct view *view, const struct invitation *invitation)
{
    struct buffer text = {0};
    if (!view->frontend->type->shows_board) {
        describe_invitation(&text, invitation);
        buffer_printf(&text, ". Type yes or no, or /accept %s.", invitation->from.name);
    }
    frontend_note(view->frontend, NOTE_ALARM, "%s", buffer_text(&text));
    buffer_free(&text);
}

static void tell_gone(struct view *view, int64_t id)
{
    const struct invitation *invitation = model_invitation(view->model, id);
    const struct lobby *lobby = model_lobby(view->model, id);
    if (invitation)
        frontend_note(view->frontend, NOTE_NEWS, "The challenge from %s has gone.",
                      invitation->from.name);
    else if (lobby && lobby->state == LOBBY_WAITING)
        view_tell_closed(view, lobby);
}

static void take_told(struct view *view, const struct message *event)
{
    text_copy(view->correspondent, sizeof view->correspondent, event->speaker);
    frontend_note(view->frontend, NOTE_TOLD, "%s (to you): %s", event->speaker, event->text);
}

/* On the analysis board, a review becomes part of the record at once. */
static void take_reviewed(struct view *view)
{
    struct study *study = view_study(view);
    if (!study) {
        status_tell_review(view);
        return;
    }
    annotate_line(&study->record, study->reviewed_end, &view->model->review);
    review_free(&view->model->review);
    study_note_edit(study);
    view_follow_study(view);
    frontend_note(view->frontend, NOTE_ANSWER, "The review is done, and is in the comments. %s",
                  annotate_next_mistake(study) == NO_NODE ? "It found no mistake."
                                                          : "/mistake goes to each mistake.");
}

static void take_of_other(struct events *events, const struct message *event)
{
    struct view *view = events->view;
    if (event->kind == MESSAGE_GONE)
        tell_gone(view, event->id);
    if (!model_apply(view->model, event, now_ms()))
        return;
    if (event->kind == MESSAGE_INVITED)
        tell_invitation(view, model_invitation(view->model, event->id));
    if (event->kind == MESSAGE_REVIEWED)
        take_reviewed(view);
    if (event->kind == MESSAGE_ENTER && net_awaits_reply(view->net))
        events->snapshot = event->id;
    if (MESSAGE_FORMATS[event->kind].subject == SUBJECT_LOBBY && event->id != events->snapshot &&
        view->net->presence == ONLINE)
        tell_from_elsewhere(view, event);
    /* At once, since a question that is open must give way. */
    view_notice_round(view);
}

void events_take(struct events *events, const struct message *event)
{
    struct view *view = events->view;
    bool is_of_lobby = MESSAGE_FORMATS[event->kind].subject == SUBJECT_LOBBY;
    /* The greeting comes before the login, and the user has had it once. */
    if (event->kind == MESSAGE_NOTICE && view->net->presence == RECONNECTING &&
        view->net->phase == PHASE_LOGGING_IN)
        return;
    if (event->kind == MESSAGE_NOTICE)
        frontend_note(view->frontend, NOTE_NEWS, "From the server: %s", event->text);
    else if (event->kind == MESSAGE_TOURNAMENT ||
             (event->kind == MESSAGE_TOLD && event->about_tournament))
        hall_take_event(view->hall, event);
    else if (event->kind == MESSAGE_TOLD)
        take_told(view, event);
    else if (view->net->presence == RECONNECTING)
        model_apply(&events->restored, event, now_ms());
    else if (view_lobby(view) && view->lobby == event->id && is_of_lobby &&
             event->kind != MESSAGE_INVITED)
        take_of_shown(view, event);
    else
        take_of_other(events, event);
}

void events_take_reply(struct events *events, const struct problem *refusal)
{
    events->snapshot = 0;
    if (refusal)
        frontend_complain(events->view->frontend, refusal);
}

static void take_loss(struct view *view, const struct problem *why)
{
    view->listing->is_followed = false;
    view->hall->is_watched = false;
    view->pending->awaits_hint = false;
    if (review_is_running(&view->model->review)) {
        review_free(&view->model->review);
        frontend_note(view->frontend, NOTE_ERROR,
                      "The review was cut short; /review starts it again.");
    }
    if (view->net->is_closed_by_host)
        frontend_note(view->frontend, NOTE_NEWS, "%s", HOST_HAS_CLOSED);
    else
        frontend_note(view->frontend, NOTE_NEWS, "Connection lost: %s. Reconnecting...", why->text);
}

/* The server gives a player their seats back, but forgets what they were watching. */
static void watch_again(struct events *events)
{
    const struct lobby *shown = view_lobby(events->view);
    if (!shown || model_lobby(&events->restored, shown->id))
        return;
    struct buffer request = {0};
    buffer_printf(&request, "WATCH %" PRId64 "%s%s", shown->id, *shown->code ? " code=" : "",
                  shown->code);
    net_restore(events->view->net, request.bytes);
    buffer_free(&request);
}

static void take_login(struct events *events)
{
    const struct net *net = events->view->net;
    /* Or a guest who came back would take the name that they first wanted, and lose their seat. */
    if (net->connector.guest)
        profile_set("name", net->login.name);
    if (net->login.is_renamed)
        frontend_note(events->view->frontend, NOTE_NEWS,
                      "The name %s is taken here, so you are %s.", net->login.wanted,
                      net->login.name);
    if (net->presence == RECONNECTING)
        watch_again(events);
}

static void tell_what_was_missed(struct view *view, const struct model *restored)
{
    for (int i = 0; i < restored->invitation_count; i++)
        if (!model_invitation(view->model, restored->invitations[i].lobby))
            tell_invitation(view, &restored->invitations[i]);
    for (int i = 0; i < restored->lobby_count; i++) {
        const struct lobby *lobby = restored->lobbies[i];
        const struct lobby *before = model_lobby(view->model, lobby->id);
        if (lobby->id != view->lobby && before && lobby_is_my_wait(before) &&
            lobby_is_my_game_with_people(lobby))
            view_call(view, lobby);
    }
}

static void take_return(struct events *events)
{
    struct view *view = events->view;
    tell_what_was_missed(view, &events->restored);
    struct lobby *shown = model_take_lobby(view->model, view->lobby);
    events->restored.review = view->model->review;
    view->model->review = (struct review){0};
    model_clear(view->model);
    *view->model = events->restored;
    events->restored = (struct model){0};
    if (shown && !view_lobby(view))
        view_lose_lobby(view, shown);
    else
        lobby_delete(shown);
    frontend_note(view->frontend, NOTE_NEWS, "Connected again.");
    pending_resume(view->pending, view_lobby(view));
}

void events_take_change(struct events *events, enum net_change change, const struct problem *why)
{
    switch (change) {
    case NET_LEFT:
        events->view->called = 0;
        events->view->round_called = 0;
        hall_close(events->view->hall);
        events->view->correspondent[0] = '\0';
        events->view->listing->is_followed = false;
        events->view->listing->purpose = TO_BROWSE;
        model_clear(events->view->model);
        model_clear(&events->restored);
        break;
    case NET_LOGGED_IN:
        take_login(events);
        break;
    case NET_LOST:
        take_loss(events->view, why);
        break;
    case NET_RETRYING:
        model_clear(&events->restored);
        break;
    case NET_BACK:
        take_return(events);
        break;
    case NET_GAVE_UP:
        frontend_complain(events->view->frontend, why);
        break;
    }
}
