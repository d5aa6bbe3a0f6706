#include "client/app/view.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "client/net/discovery.h"
#include "client/present/describe.h"
#include "client/study/record_lobby.h"
#include "client/study/study_scene.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/protocol/gateway.h"
#include "common/sys/now.h"

/* Time enough to see how a tournament game ended. */
enum { RESULT_MS = 6 * SECOND_MS };

struct lobby *view_lobby(const struct view *view)
{
    return model_lobby(view->model, view->lobby);
}

struct lobby *view_shown(const struct view *view)
{
    return view->record ? view->record : view_lobby(view);
}

int view_ply(const struct view *view)
{
    int plies = view_shown(view)->ply;
    return view_is_live(view) || view->ply > plies ? plies : view->ply;
}

void view_scene(const struct view *view, struct scene *scene)
{
    const struct pending *pending = view->pending;
    bool has_stone = view_is_live(view) && pending_is_unseen(pending, view_shown(view));
    const struct scene_options options = {
        .ply = view_ply(view),
        .is_live = view_is_live(view),
        .is_ascii = view->is_ascii,
        .keeps_symbols = view->keeps_symbols,
        .shows_punishment = view->frontend->type->shows_board,
        .review = view_study(view) ? &(const struct review){0} : &view->model->review,
        .offers = &pending->offers,
        .threats = &view->pointed_out,
        .pending = has_stone ? &pending->stone : NULL,
    };
    scene_build(scene, view_shown(view), &options);
    if (view_study(view))
        study_scene_add(scene, view_study(view), &view->model->analysis);
}

void view_write_board(const struct view *view, struct page *page)
{
    const struct lobby *lobby = view_shown(view);
    struct scene *scene = memory_alloc(1, sizeof *scene);
    struct buffer text = {0};
    view_scene(view, scene);
    scene_write(&text, scene);
    for (int color = 1; color <= lobby->settings.rules.players; color++) {
        buffer_printf(&text, "%s%s is ", color > 1 ? ", " : "", scene->symbols[color]);
        describe_actor(&text, lobby, lobby->seat_of_color[color]);
    }
    page_add_lines(page, text.bytes);
    buffer_free(&text);
    free(scene);
}

void view_write_stones(const struct view *view, struct page *page)
{
    const struct lobby *lobby = view_shown(view);
    for (int color = 1; color <= lobby->settings.rules.players; color++) {
        struct buffer points = {0};
        for (int i = 0; i < view_ply(view); i++)
            if (lobby->moves[i].color == color && !point_is_pass(lobby->moves[i].at))
                buffer_printf(&points, "%s%s", points.length > 0 ? ", " : "",
                              describe_point(lobby->moves[i].at).text);
        page_add(page, NULL, "%s: %s.", describe_color(color),
                 points.length > 0 ? points.bytes : "no stones");
        buffer_free(&points);
    }
}

void view_go_to(struct view *view, int64_t ply)
{
    int plies = view_shown(view)->ply;
    bool is_live =
        (view->lobby || view->exercise) && ply >= plies && view->model->review.count == 0;
    view->ply = is_live ? LIVE : (int)number_clamp(ply, lobby_setup_count(view_shown(view)), plies);
}

static void drop_review(struct view *view)
{
    if (review_is_running(&view->model->review)) {
        net_tell(view->net, "CANCEL");
        analysis_free(&view->model->analysis);
    }
    review_free(&view->model->review);
}

void view_clear(struct view *view)
{
    view->serial++;
    view->shows_study = false;
    view->lobby = 0;
    lobby_delete(view->record);
    view->record = NULL;
    exercise_delete(view->exercise);
    view->exercise = NULL;
    buffer_free(&view->record_text);
    view->ply = LIVE;
    buffer_free(&view->invitation);
    memset(view->advice, 0, sizeof view->advice);
    view->is_quiet = false;
    view->hall_at_ms = 0;
    view->pointed_out.count = 0;
    view->was_helped = false;
    pending_clear(view->pending);
    review_free(&view->model->review);
}

void view_quit_lobby(struct view *view, int64_t id)
{
    net_tell(view->net, "LEAVE %" PRId64, id);
    model_forget_lobby(view->model, id);
}

void view_quit_finished(struct view *view)
{
    for (int i = view->model->lobby_count - 1; i >= 0; i--) {
        const struct lobby *lobby = view->model->lobbies[i];
        if (lobby->state != LOBBY_OVER || lobby->id == view->lobby)
            continue;
        struct buffer outcome = {0};
        describe_outcome(&outcome, lobby);
        if (lobby_count_others(lobby, SEAT_AI) == 0 && lobby_my_seat(lobby) != NO_SEAT)
            frontend_note(view->frontend, NOTE_NEWS, "Your game in lobby %" PRId64 " has ended. %s",
                          lobby->id, outcome.bytes);
        buffer_free(&outcome);
        view_quit_lobby(view, lobby->id);
    }
}

void view_leave(struct view *view)
{
    const struct lobby *lobby = view_lobby(view);
    drop_review(view);
    if (lobby && (lobby->state == LOBBY_OVER || (!lobby->my_seats && !lobby_invited(lobby))))
        view_quit_lobby(view, lobby->id);
    view_clear(view);
}

void view_give_up(struct view *view)
{
    if (view_lobby(view))
        view_quit_lobby(view, view->lobby);
    view_leave(view);
}

void view_leave_server(struct view *view)
{
    if (view->lobby)
        view_leave(view);
    for (int i = view->model->lobby_count - 1; i >= 0; i--)
        if (lobby_is_my_wait(view->model->lobbies[i]))
            view_quit_lobby(view, view->model->lobbies[i]->id);
}

/* Other people are not left sitting for the sake of others. */
void view_call(struct view *view, const struct lobby *lobby)
{
    const struct lobby *shown = view_lobby(view);
    if (shown && lobby_is_my_game_with_people(shown))
        frontend_note(view->frontend, NOTE_ALARM,
                      "Your game in lobby %" PRId64 " has begun; /resume %" PRId64 " goes there.",
                      lobby->id, lobby->id);
    else
        view->called = lobby->id;
}

void view_notice_round(struct view *view)
{
    for (int i = 0; view->net->presence == ONLINE && i < view->model->lobby_count; i++) {
        const struct lobby *lobby = view->model->lobbies[i];
        if (!lobby_is_my_round(lobby) || lobby->due.seat == NO_SEAT ||
            lobby->id <= view->round_called)
            continue;
        view->round_called = lobby->id;
        if (lobby->id != view->lobby)
            view_call(view, lobby);
    }
}

static void answer_call(struct view *view)
{
    int64_t id = view->called;
    view->called = 0;
    if (!model_lobby(view->model, id) || id == view->lobby)
        return;
    view_show_lobby(view, id);
    if (view_lobby(view)->tournament)
        frontend_note(view->frontend, NOTE_CALL, "Round %d has begun.", view_lobby(view)->round);
    else
        frontend_note(view->frontend, NOTE_CALL, "Your game has begun.");
}

void view_show_lobby(struct view *view, int64_t id)
{
    if (view->lobby != id)
        view_leave(view);
    view->lobby = id;
    view->ply = LIVE;
    view->listing->purpose = TO_BROWSE;
    /* To a follower of the list, GONE may only mean that a lobby is no longer listed. */
    listing_unfollow(view->listing);
}

void view_show_record(struct view *view, struct lobby *record, const char *text)
{
    view_leave(view);
    view->listing->purpose = TO_BROWSE;
    view->record = record;
    view->ply = 0;
    buffer_add(&view->record_text, text);
}

static void write_ssh(struct buffer *out, const struct address *gateway, const struct lobby *lobby)
{
    gateway_write_ssh(out, gateway, NULL, lobby != NULL);
    if (lobby)
        buffer_printf(out, " join %" PRId64 "%s%s", lobby->id, *lobby->code ? " " : "",
                      lobby->code);
}

static bool find_own_gateway(const struct view *view, struct address *address)
{
    const struct service *gateway = &view->net->connector.gateway.service;
    *address = gateway->address;
    if (gateway->pid && host_is_wildcard(address->host) &&
        !discovery_own_host(address->host, HOST_BYTES))
        snprintf(address->host, HOST_BYTES, "localhost");
    return gateway->pid != 0;
}

/* A host's guests need no command to land in a public lobby. */
bool view_write_ssh(struct buffer *out, const struct view *view)
{
    const struct lobby *lobby = view_lobby(view);
    struct address gateway;
    if (!find_own_gateway(view, &gateway))
        return false;
    write_ssh(out, &gateway, lobby && *lobby->code ? lobby : NULL);
    return true;
}

bool view_write_ssh_command(struct buffer *out, const struct view *view, const char *words)
{
    struct address gateway = view->net->connector.endpoint.address;
    if (!view->net->connector.guest && !find_own_gateway(view, &gateway))
        return false;
    gateway_write_ssh(out, &gateway, NULL, true);
    buffer_printf(out, " %s", words);
    return true;
}

static void write_server(struct buffer *out, const struct view *view)
{
    struct endpoint endpoint = view->net->connector.endpoint;
    if (!*endpoint.address.host)
        discovery_own_host(endpoint.address.host, sizeof endpoint.address.host);
    endpoint_write(out, &endpoint);
}

static void write_fingerprint(struct buffer *out, const struct view *view)
{
    const char *fingerprint = view->net->connector.endpoint.fingerprint;
    if (*fingerprint)
        buffer_printf(out, " --fingerprint %s", fingerprint);
}

bool view_write_command(struct buffer *out, const struct view *view, const char *words)
{
    if (view->net->connector.guest)
        return false;
    buffer_printf(out, "fiveline %s ", words);
    write_server(out, view);
    write_fingerprint(out, view);
    return true;
}

void view_show_study(struct view *view)
{
    view_show_record(view, NULL, "");
    view->shows_study = true;
    view_follow_study(view);
}

/* The study's version stands for the number of the turn, by which the frontends see a change. */
void view_follow_study(struct view *view)
{
    const struct study *study = view_study(view);
    if (!study || (view->record && view->record->due.number == study->version))
        return;
    lobby_delete(view->record);
    view->record = record_lobby(&study->record, study_line_end(study));
    view->record->due.number = study->version;
    view->ply = study->game.ply;
}

void view_invite(struct view *view)
{
    const struct lobby *lobby = view_lobby(view);
    struct buffer *out = &view->invitation;
    if (!lobby || lobby->tournament || lobby_invited(lobby) || !net_is_shared(view->net))
        return;
    buffer_clear(out);
    if (view->net->connector.guest) {
        write_ssh(out, &view->net->connector.endpoint.address, lobby);
        return;
    }
    buffer_add(out, "fiveline join ");
    write_server(out, view);
    if (net_kind(view->net) == SERVER_REMOTE || *lobby->code)
        buffer_printf(out, " %" PRId64, lobby->id);
    if (*lobby->code)
        buffer_printf(out, " --code %s", lobby->code);
    write_fingerprint(out, view);
}

void view_tell_closed(struct view *view, const struct lobby *lobby)
{
    if (*lobby->declined_by)
        frontend_note(view->frontend, NOTE_NEWS, "%s has declined the challenge.",
                      lobby->declined_by);
    else if (lobby_invited(lobby))
        frontend_note(view->frontend, NOTE_NEWS, "%s has not answered the challenge.",
                      lobby_invited(lobby));
    else
        frontend_note(view->frontend, NOTE_NEWS, "Lobby %" PRId64 " has closed.", lobby->id);
}

void view_lose_lobby(struct view *view, struct lobby *lobby)
{
    if (view->hall_at_ms && view_is_live(view)) {
        lobby_delete(lobby);
        view_clear(view);
        return;
    }
    lobby_clear_due(lobby);
    lobby->proposers = 0;
    pending_clear(view->pending);
    view->lobby = 0;
    view->record = lobby->ply > 0 ? lobby : NULL;
    if (view_is_live(view))
        view->ply = lobby->ply;
    if (!view->record)
        view_clear(view);
    view_tell_closed(view, lobby);
    if (!view->record)
        lobby_delete(lobby);
}

void view_follow(struct view *view, const struct message *event)
{
    pending_follow(view->pending, event);
    if (event->kind == MESSAGE_END && hall_is_open(view->hall) &&
        view_lobby(view)->tournament == view->hall->tournament.id && !view->frontend->is_scripted)
        view->hall_at_ms = now_ms() + RESULT_MS;
    if (event->kind == MESSAGE_MOVE || event->kind == MESSAGE_TURN || event->kind == MESSAGE_END)
        view->pointed_out.count = 0;
    if (event->kind == MESSAGE_START || event->kind == MESSAGE_UNDO) {
        drop_review(view);
        view->ply = LIVE;
    }
}

/* Someone who has begun to look back through the game is left to it. */
static void return_to_hall(struct view *view)
{
    if (!view_is_live(view) || view->model->review.count > 0)
        view->hall_at_ms = 0;
    if (view->hall_at_ms && now_ms() >= view->hall_at_ms)
        view_leave(view);
}

/* Returns when the time to the next round next changes, or 0. */
static int64_t keep_hall_fresh(struct hall *hall)
{
    int64_t left_ms = hall->tournament.round_at_ms - now_ms();
    hall_refresh(hall);
    return left_ms > 0 ? now_ms() + (left_ms - 1) % SECOND_MS + 1 : 0;
}

static void ask_for_bar(struct view *view, struct lobby *lobby)
{
    if (!view->wants_bar || lobby->bar.is_asked || !lobby_may_have_bar(lobby))
        return;
    lobby->bar.is_asked = true;
    net_try(view->net, "BAR %" PRId64, lobby->id);
}

int64_t view_keep_up(struct view *view)
{
    view_notice_round(view);
    answer_call(view);
    return_to_hall(view);
    view_follow_study(view);
    struct lobby *lobby = view_lobby(view);
    if (view->net->presence != ONLINE)
        return 0;
    if (lobby && lobby_is_my_round(lobby))
        hall_open(view->hall, lobby->tournament, lobby->code);
    if (lobby) {
        pending_play_forced(view->pending, lobby);
        ask_for_bar(view, lobby);
    }
    if (view_shown(view))
        return view->hall_at_ms;
    if (hall_is_open(view->hall))
        return keep_hall_fresh(view->hall);
    return net_is_shared(view->net) ? listing_keep_fresh(view->listing) : 0;
}
