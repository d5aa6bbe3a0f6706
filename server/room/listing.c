#include "server/room/listing.h"

#include <event2/event.h>

#include "common/base/memory.h"
#include "common/sys/loop.h"
#include "common/sys/now.h"
#include "server/lobby/summary.h"
#include "server/room/invitations.h"
#include "server/room/members.h"

enum { NEWS_MS = 200 };

/* The news is sent later, so whoever makes it pays now for copying its line to each follower. */
enum { FOLLOWERS_PER_US = 10 };

struct listing {
    const struct rooms *rooms;
    struct id_index listed;    /* rooms, by id */
    struct id_index changes;   /* ids that the followers have yet to hear of */
    struct id_index followers; /* sessions, by serial */
    struct event *news_timer;
};

/* To a member or someone invited, GONE would mean that the lobby had closed. */
static void tell_outsiders(const struct listing *listing, const struct room *room,
                           const struct buffer *line)
{
    for (int i = 0; i < listing->followers.count; i++) {
        struct session *session = listing->followers.entries[i].item;
        if (!members_find(room, session->player) && !invitations_has(room, session->player))
            session_send(session, line, URGENCY_BULK);
    }
}

static void add_news(const struct listing *listing, int64_t id, struct buffer *news)
{
    const struct room *room = room_by_id(listing->rooms, id);
    if (room && room->is_listed) {
        summary_write_listed(news, &room->lobby, room->watcher_count);
        return;
    }
    struct buffer gone = {0};
    message_write(&gone, &(struct message){MESSAGE_GONE, .id = id});
    if (room)
        tell_outsiders(listing, room, &gone);
    else
        buffer_add(news, gone.bytes);
    buffer_free(&gone);
}

static void tell_followers(evutil_socket_t fd, short what, void *argument)
{
    (void)fd;
    (void)what;
    struct listing *listing = argument;
    struct buffer news = {0};
    for (int i = 0; i < listing->changes.count; i++)
        add_news(listing, listing->changes.entries[i].id, &news);
    id_index_free(&listing->changes);
    for (int i = 0; i < listing->followers.count; i++)
        session_send(listing->followers.entries[i].item, &news, URGENCY_BULK);
    buffer_free(&news);
}

struct listing *listing_new(const struct rooms *rooms)
{
    struct listing *listing = memory_alloc(1, sizeof *listing);
    listing->rooms = rooms;
    listing->news_timer = evtimer_new(rooms->base, tell_followers, listing);
    return listing;
}

void listing_free(struct listing *listing)
{
    event_free(listing->news_timer);
    id_index_free(&listing->listed);
    id_index_free(&listing->changes);
    id_index_free(&listing->followers);
    free(listing);
}

static void note_change(struct listing *listing, int64_t id)
{
    struct id_index *changes = &listing->changes;
    if (listing->followers.count == 0 || id_index_has(changes, id))
        return;
    budget_charge(listing->rooms->meter->payer, COST_TIME_US,
                  listing->followers.count / FOLLOWERS_PER_US);
    if (changes->count == 0)
        timer_start(listing->news_timer, NEWS_MS);
    id_index_add(changes, id, NULL);
}

static bool belongs_on_list(const struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    if (lobby->settings.is_private || !room_is_open(room))
        return false;
    if (lobby->state == LOBBY_PLAYING)
        return true;
    if (lobby->state == LOBBY_OVER)
        return room->watchers || members_has_holder_present(room);
    return lobby_is_tournament_game(lobby) || room_has_creator_present(room);
}

void listing_update(struct listing *listing, struct room *room)
{
    bool was_listed = room->is_listed;
    room->is_listed = belongs_on_list(room);
    if (room->is_listed && !was_listed)
        id_index_add(&listing->listed, room->lobby.id, room);
    if (was_listed && !room->is_listed)
        id_index_remove(&listing->listed, room->lobby.id);
    if (room->is_listed != was_listed || (room->is_listed && room->is_listing_stale))
        note_change(listing, room->lobby.id);
    room->is_listing_stale = false;
}

int64_t listing_write_page(const struct listing *listing, int64_t after_id, struct buffer *out)
{
    const struct id_index *rooms = &listing->listed;
    int first = id_index_after(rooms, after_id);
    for (int i = first; i < rooms->count; i++) {
        if (i == first + LISTING_PAGE)
            return rooms->entries[i - 1].id;
        const struct room *room = rooms->entries[i].item;
        summary_write_listed(out, &room->lobby, room->watcher_count);
    }
    return 0;
}

bool listing_is_followed_by(const struct listing *listing, const struct session *session)
{
    return id_index_has(&listing->followers, session->serial);
}

void listing_follow(struct listing *listing, struct session *session, bool follows)
{
    if (follows == listing_is_followed_by(listing, session))
        return;
    if (follows)
        id_index_add(&listing->followers, session->serial, session);
    else
        id_index_remove(&listing->followers, session->serial);
}
