#include "client/app/pending.h"

#include <event2/event.h>
#include <inttypes.h>

#include "common/base/memory.h"
#include "common/sys/now.h"

enum { RETRY_MS = 500 };

void pending_clear(struct pending *pending)
{
    event_del(pending->retry);
    buffer_free(&pending->request);
    points_free(&pending->offers);
    *pending = (struct pending){pending->net, pending->frontend, pending->retry,
                                .unanswered = pending->unanswered};
}

static void on_reply(void *context, struct reply *reply, const struct problem *failure)
{
    (void)reply;
    struct pending *pending = context;
    pending->unanswered--;
    /* The link has gone, and the snapshot after it will show whether the move arrived. */
    if (failure && pending->net->link.state == LINK_CLOSED)
        return;
    if (failure && failure->code == ERROR_STORAGE && pending->unanswered == 0 &&
        pending_has_move(pending)) {
        if (!pending->was_unstored)
            frontend_note(pending->frontend, NOTE_NEWS,
                          "The server cannot store your move just now. Trying again...");
        pending->was_unstored = true;
        timer_start(pending->retry, RETRY_MS);
        return;
    }
    if (pending->unanswered == 0)
        buffer_clear(&pending->request);
    if (failure)
        frontend_complain(pending->frontend, failure);
}

static bool send_when_online(struct pending *pending, struct problem *problem)
{
    if (!net_check_online(pending->net, problem))
        return true;
    bool is_sent = net_request(pending->net, (struct completion){on_reply, pending}, problem, "%s",
                               pending->request.bytes);
    if (is_sent)
        pending->unanswered++;
    else
        buffer_clear(&pending->request);
    return is_sent;
}

static void on_retry(evutil_socket_t fd, short what, void *pending)
{
    (void)fd;
    (void)what;
    send_when_online(pending, &(struct problem){0});
}

void pending_init(struct pending *pending, struct event_base *base, struct net *net,
                  struct frontend *frontend)
{
    *pending = (struct pending){net, frontend, .retry = evtimer_new(base, on_retry, pending)};
}

void pending_free(struct pending *pending)
{
    pending_clear(pending);
    event_free(pending->retry);
}

bool pending_answer(struct pending *pending, const struct lobby *lobby, const char *verb,
                    const char *answer, struct problem *problem)
{
    if (pending->net->presence == OFFLINE)
        return refuse(problem, ERROR_ILLEGAL,
                      "there is no connection to the game; /menu goes back");
    if (pending_has_move(pending))
        return refuse(problem, ERROR_ILLEGAL, "your last move is still on its way");
    buffer_printf(&pending->request, "%s %" PRId64 " %s turn=%" PRId64, verb, lobby->id, answer,
                  lobby->due.number);
    pending->turn = lobby->due.number;
    pending->made_ms = now_ms();
    pending->was_unstored = false;
    if (!point_parse(answer, &pending->stone) || lobby->due.kind == ACTION_OFFER)
        pending->stone = point_pass();
    return send_when_online(pending, problem);
}

void pending_resume(struct pending *pending, const struct lobby *lobby)
{
    struct problem ignored;
    event_del(pending->retry);
    if (lobby && pending_is_unseen(pending, lobby))
        send_when_online(pending, &ignored);
    else
        buffer_clear(&pending->request);
    if (!lobby || lobby->due.kind != ACTION_OFFER)
        points_free(&pending->offers);
}

void pending_follow(struct pending *pending, const struct message *event)
{
    if (event->kind == MESSAGE_HINT || event->kind == MESSAGE_TURN || event->kind == MESSAGE_END)
        pending->awaits_hint = false;
    bool has_passed = event->kind == MESSAGE_END ||
                      (event->kind == MESSAGE_TURN && event->turn.number != pending->turn);
    if (has_passed && evtimer_pending(pending->retry, NULL)) {
        event_del(pending->retry);
        buffer_clear(&pending->request);
    }
    if (event->kind == MESSAGE_OFFERED || event->kind == MESSAGE_UNDO || event->kind == MESSAGE_END)
        points_free(&pending->offers);
}

void pending_play_forced(struct pending *pending, const struct lobby *lobby)
{
    const struct due *due = &lobby->due;
    struct problem ignored;
    if (!lobby_is_my_turn(lobby) || due->kind != ACTION_MOVE || !due->inside.is_set ||
        !point_equal(due->inside.low, due->inside.high) || pending->forced_turn == due->number ||
        !pending_answer(pending, lobby, "MOVE", point_name(due->inside.low).text, &ignored))
        return;
    pending->forced_turn = due->number;
    pending->forced_move = due->inside.low;
    pending->has_forced_move = true;
}

bool pending_repeats_forced(struct pending *pending, struct point at)
{
    bool repeats = pending->has_forced_move && point_equal(at, pending->forced_move);
    pending->has_forced_move = false;
    return repeats;
}

void pending_toggle_offer(struct pending *pending, struct point at)
{
    struct points *offers = &pending->offers;
    int kept = 0;
    for (int i = 0; i < offers->count; i++)
        if (!point_equal(offers->items[i], at))
            offers->items[kept++] = offers->items[i];
    if (kept == offers->count) {
        offers->items = memory_resize(offers->items, (size_t)kept + 1, sizeof *offers->items);
        offers->items[kept++] = at;
    }
    offers->count = kept;
}
