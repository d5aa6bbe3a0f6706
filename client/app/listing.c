#include "client/app/listing.h"

#include <inttypes.h>

static void finish(struct listing *listing, struct reply *reply, const struct problem *failure)
{
    listing->is_loading = false;
    if (listing->done.call)
        completion_call(listing->done, reply, failure);
}

static void on_page(void *context, struct reply *reply, const struct problem *failure)
{
    struct listing *listing = context;
    int64_t next = failure ? 0 : reply->ok.next;
    if (next <= listing->after || listing->model->listed_count == MAX_LISTED) {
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

void listing_keep_fresh(struct listing *listing)
{
    struct problem ignored;
    if (!listing->is_followed && !listing->is_loading)
        listing_load(listing, true, (struct completion){0}, &ignored);
}

void listing_unfollow(struct listing *listing)
{
    if (listing->is_followed)
        net_tell(listing->net, "LIST follow=no");
    listing->is_followed = false;
}

static int count_in_state(const struct model *model, enum lobby_state state, int64_t *id)
{
    int count = 0;
    for (int i = 0; i < model->listed_count; i++) {
        const struct listed *listed = &model->listed[i];
        if (listed->state != state || model_lobby(model, listed->id))
            continue;
        *id = listed->id;
        count++;
    }
    return count;
}

int listing_count_suitable(const struct listing *listing, int64_t *id)
{
    bool watches = listing->purpose == TO_WATCH;
    int count = watches ? count_in_state(listing->model, LOBBY_PLAYING, id) : 0;
    return count > 0 ? count : count_in_state(listing->model, LOBBY_WAITING, id);
}

void listing_describe(struct buffer *out, const struct listing *listing)
{
    int count = listing_count_suitable(listing, &(int64_t){0});
    if (listing->purpose == TO_BROWSE)
        return;
    if (count > 1)
        buffer_add(out, "There are several lobbies: choose one.");
    else if (listing->purpose == TO_JOIN)
        buffer_add(out, count ? "A lobby is waiting for a player."
                              : "No lobby is waiting for a player just now.");
    else
        buffer_add(out, count ? "There is a lobby to watch." : "No game is being played just now.");
}
