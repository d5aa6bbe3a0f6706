#include "client/app/listing.h"

#include <inttypes.h>

#include "common/sys/now.h"

enum { FRESH_MS = 2 * SECOND_MS, PEOPLE_FRESH_MS = 5 * SECOND_MS, FRESH_MS_A_PERSON = 50 };

static void finish(struct listing *listing, struct reply *reply, const struct problem *failure)
{
    listing->is_loading = false;
    listing->loaded_ms = now_ms();
    if (listing->done.call)
        completion_call(listing->done, reply, failure);
}

static void on_people(void *context, struct reply *reply, const struct problem *failure)
{
    struct listing *listing = context;
    struct model *model = listing->model;
    if (!failure) {
        model->people_count = 0;
        for (const struct message *row; (row = reply_take_row(reply, MESSAGE_ONLINE));)
            model_apply(model, row, 0);
        if (!reply->ok.next && model->people_count > 0)
            model->online = model->people_count;
    }
    if (listing->awaits_people)
        finish(listing, NULL, NULL);
    listing->awaits_people = false;
}

static void on_tournaments(void *context, struct reply *reply, const struct problem *failure)
{
    (void)reply;
    struct listing *listing = context;
    if (!failure)
        model_forget_tournaments(listing->model, listing->people_ms);
}

/* A released server's first screen has no people or tournaments on it, and its LIST does not count
 * them. */
static bool ask_for_people(struct listing *listing)
{
    listing->people_ms = now_ms();
    listing->listed_then = listing->model->listed_count;
    return listing->model->online > 0 &&
           net_request(listing->net, (struct completion){on_tournaments, listing},
                       &(struct problem){0}, "TOURNAMENT list over=no") &&
           net_request(listing->net, (struct completion){on_people, listing}, &(struct problem){0},
                       "WHO");
}

static void on_page(void *context, struct reply *reply, const struct problem *failure)
{
    struct listing *listing = context;
    int64_t next = failure ? 0 : reply->ok.next;
    if (!failure && listing->after == 0)
        listing->model->online = reply->ok.online;
    if (next <= listing->after || listing->model->listed_count == MAX_LISTED) {
        listing->awaits_people = !failure && listing->is_followed && ask_for_people(listing);
        if (!listing->awaits_people)
            finish(listing, reply, failure);
        return;
    }
    struct problem problem;
    listing->after = next;
    if (!net_request(listing->net, (struct completion){on_page, listing}, &problem,
                     "LIST after=%" PRId64, next))
        finish(listing, NULL, &problem);
}

bool listing_load(struct listing *listing, bool follows, struct completion done,
                  struct problem *problem)
{
    if (!net_request(listing->net, (struct completion){on_page, listing}, problem, "LIST%s",
                     follows ? " follow=yes" : ""))
        return false;
    listing->model->listed_count = 0;
    listing->is_followed = follows;
    listing->is_loading = true;
    listing->after = 0;
    listing->done = done;
    return true;
}

/* A new lobby may be a newcomer's. On a busy server each client asks less often, so that all
 * together ask at most 20 times a second. */
static int64_t people_due_ms(const struct listing *listing)
{
    int64_t ms = (int64_t)listing->model->online * FRESH_MS_A_PERSON;
    int least_ms =
        listing->model->listed_count == listing->listed_then ? PEOPLE_FRESH_MS : SECOND_MS;
    return listing->people_ms + (ms > least_ms ? ms : least_ms);
}

int64_t listing_keep_fresh(struct listing *listing)
{
    if (listing->is_loading)
        return 0;
    if (!listing->is_followed)
        listing_load(listing, true, (struct completion){0}, &(struct problem){0});
    else if (now_ms() >= people_due_ms(listing))
        ask_for_people(listing);
    return listing->is_loading || !listing->model->online ? 0 : people_due_ms(listing);
}

bool listing_refresh(struct listing *listing)
{
    if (listing->is_loading)
        return false;
    if (listing->is_followed || now_ms() < listing->loaded_ms + FRESH_MS)
        return true;
    listing_load(listing, false, (struct completion){0}, &(struct problem){0});
    return false;
}

void listing_unfollow(struct listing *listing)
{
    if (listing->is_followed)
        net_tell(listing->net, "LIST follow=no");
    listing->is_followed = false;
}

static int count_in_state(const struct listing *listing, enum lobby_state state, int64_t *id)
{
    const struct model *model = listing->model;
    int count = 0;
    for (int i = 0; i < model->listed_count; i++) {
        const struct listed *listed = &model->listed[i];
        if (listed->state != state || model_has_seat(model, listed->id) ||
            (listing->purpose == TO_JOIN && !listed_is_open(listed)))
            continue;
        *id = listed->id;
        count++;
    }
    return count;
}

int listing_count_suitable(const struct listing *listing, int64_t *id)
{
    bool watches = listing->purpose == TO_WATCH;
    int count = watches ? count_in_state(listing, LOBBY_PLAYING, id) : 0;
    return count > 0 ? count : count_in_state(listing, LOBBY_WAITING, id);
}

static bool has_tournament(const struct model *model)
{
    for (int i = 0; i < model->tournament_count; i++)
        if (model->tournaments[i].state != LOBBY_OVER)
            return true;
    return false;
}

void listing_describe(struct buffer *out, const struct listing *listing)
{
    int count = listing_count_suitable(listing, &(int64_t){0});
    bool has_running = count_in_state(listing, LOBBY_PLAYING, &(int64_t){0}) > 0;
    if (listing->purpose == TO_BROWSE || (listing->purpose == TO_WATCH_BEST && has_running))
        return;
    if (listing->purpose == TO_WATCH_BEST)
        buffer_add(out, "No game is being played just now. The next will be shown.");
    else if (count > 1)
        buffer_add(out, "There are several lobbies: choose one.");
    else if (count == 0 && has_tournament(listing->model))
        buffer_add(out, "A tournament is on: choose it to enter or to watch.");
    else if (listing->purpose == TO_JOIN)
        buffer_add(out, count ? "A lobby is waiting for a player."
                              : "No lobby is waiting for a player just now.");
    else
        buffer_add(out, count ? "There is a lobby to watch." : "No game is being played just now.");
}
