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
