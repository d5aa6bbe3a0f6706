#include "client/app/best_game.h"

#include <inttypes.h>

#include "common/sys/now.h"

enum {
    PAUSE_MS = 4 * SECOND_MS, /* to take in a result, and between two looks at the list */
    STALLED_MS = 2 * MINUTE_MS,
};

static bool has_stalled(const struct best_game *best, const struct listed *listed)
{
    for (int i = 0; i < best->stalled_count && i < MAX_STALLED_GAMES; i++)
        if (best->stalled[i].lobby == listed->id && listed->ply <= best->stalled[i].ply)
            return true;
    return false;
}

static const struct listed *find_best(const struct best_game *best)
{
    const struct model *model = best->view->model;
    const struct listed *found = NULL;
    for (int i = 0; i < model->listed_count; i++) {
        const struct listed *listed = &model->listed[i];
        if (listed->state == LOBBY_PLAYING && !listed->is_deserted &&
            listed->id != best->view->lobby && !model_has_seat(model, listed->id) &&
            !has_stalled(best, listed) &&
            (!found || listed_interest(listed) > listed_interest(found)))
            found = listed;
    }
    return found;
}

static void on_watching(void *context, struct reply *reply, const struct problem *failure)
{
    (void)reply;
    struct best_game *best = context;
    struct view *view = best->view;
    int64_t id = best->wanted;
    best->wanted = 0;
    if (failure)
        return;
    if (view->listing->purpose != TO_WATCH_BEST) {
        if (view->lobby != id)
            view_quit_lobby(view, id);
        return;
    }
    view_show_lobby(view, id);
    view->listing->purpose = TO_WATCH_BEST;
}

/* When the game on show will have had its time, as things stand. */
static int64_t time_to_leave(struct best_game *best, const struct lobby *lobby)
{
    if (best->serial != best->view->serial || best->turn != lobby->due.number)
        best->since_ms = now_ms();
    best->serial = best->view->serial;
    best->turn = lobby->due.number;
    bool is_alive = lobby->due.seat != NO_SEAT && !lobby->seats[lobby->due.seat].away;
    return best->since_ms + (is_alive ? STALLED_MS : PAUSE_MS);
}

static void go_to(struct best_game *best, int64_t id)
{
    const struct lobby *shown = view_lobby(best->view);
    if (!net_request(best->view->net, (struct completion){on_watching, best}, &(struct problem){0},
                     "WATCH %" PRId64, id))
        return;
    best->wanted = id;
    if (shown && shown->state == LOBBY_PLAYING) {
        int place = best->stalled_count++ % MAX_STALLED_GAMES;
        best->stalled[place].lobby = shown->id;
        best->stalled[place].ply = shown->ply;
    }
}

int64_t best_game_keep_up(struct best_game *best)
{
    struct view *view = best->view;
    const struct lobby *lobby = view_shown(view);
    bool is_studied = view->lobby && !view_is_live(view);
    if (view->listing->purpose != TO_WATCH_BEST || view->net->presence != ONLINE || best->wanted ||
        is_studied)
        return 0;
    int64_t due_ms = lobby ? time_to_leave(best, lobby) : 0;
    due_ms = due_ms > best->look_ms ? due_ms : best->look_ms;
    if (now_ms() < due_ms)
        return due_ms;
    if (!listing_refresh(view->listing))
        return 0;
    const struct listed *found = find_best(best);
    if (found)
        go_to(best, found->id);
    else if (view->listing->is_followed)
        return 0;
    best->look_ms = now_ms() + PAUSE_MS;
    return best->look_ms;
}
