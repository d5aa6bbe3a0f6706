#include "server/room/listing.h"

#include <event2/event.h>
#include <inttypes.h>
#include <utlist.h>

#include "server/lobby/summary.h"
#include "server/room/members.h"
#include "server/runtime/now.h"

enum { NEWS_MS = 200 };

/* To a member, GONE would mean that the lobby had closed. */
static void tell_outsiders(const struct listing *listing, const struct room *room,
                           const struct buffer *line)
{
    for (struct session *session = listing->followers; session; session = session->next_follower)
        if (!members_find(room, session->player))
            session_send(session, line, URGENCY_BULK);
}

static void add_news(const struct listing *listing, int64_t id, struct buffer *news)
{
    const struct room *room = room_by_id(listing->server, id);
    if (room && room->is_listed) {
        summary_write_listed(news, &room->lobby, room->watcher_count);
        return;
    }
    struct buffer gone = {0};
    buffer_printf(&gone, "GONE %" PRId64 "\n", id);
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
    for (struct session *session = listing->followers; session; session = session->next_follower)
        session_send(session, &news, URGENCY_BULK);
    buffer_free(&news);
}

void listing_init(struct listing *listing, struct server *server)
{
    *listing = (struct listing){.server = server};
    listing->news_timer = evtimer_new(server->base, tell_followers, listing);
}

void listing_free(struct listing *listing)
{
    event_free(listing->news_timer);
    id_index_free(&listing->rooms);
    id_index_free(&listing->changes);
}

static void note_change(struct listing *listing, int64_t id)
{
    struct id_index *changes = &listing->changes;
    if (!listing->followers || id_index_after(changes, id) != id_index_after(changes, id - 1))
        return;
    if (changes->count == 0)
        timer_start(listing->news_timer, NEWS_MS);
    id_index_add(changes, id, NULL);
}

void listing_mark_stale(struct listing *listing, const struct room *room)
{
    if (room->is_listed)
        note_change(listing, room->lobby.id);
}

static bool belongs_on_list(const struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    if (lobby->settings.is_private || !room->is_stored || room->is_closing)
        return false;
    if (lobby->state == LOBBY_PLAYING)
        return true;
    if (lobby->state == LOBBY_OVER)
        return room->watchers || members_has_holder_present(room);
    const struct player *creator = player_by_id(room->server, lobby->creator);
    return creator && creator->session;
}

void listing_update(struct listing *listing, struct room *room)
{
    if (belongs_on_list(room) == room->is_listed)
        return;
    room->is_listed = !room->is_listed;
    if (room->is_listed)
        id_index_add(&listing->rooms, room->lobby.id, room);
    else
        id_index_remove(&listing->rooms, room->lobby.id);
    note_change(listing, room->lobby.id);
}

int64_t listing_write_page(const struct listing *listing, int64_t after_id, struct buffer *out)
{
    const struct id_index *rooms = &listing->rooms;
    int first = id_index_after(rooms, after_id);
    for (int i = first; i < rooms->count; i++) {
        if (i == first + LISTING_PAGE)
            return rooms->entries[i - 1].id;
        const struct room *room = rooms->entries[i].item;
        summary_write_listed(out, &room->lobby, room->watcher_count);
    }
    return 0;
}

void listing_follow(struct listing *listing, struct session *session, bool follows)
{
    if (follows && !session->prev_follower)
        DL_APPEND2(listing->followers, session, prev_follower, next_follower);
    if (!follows && session->prev_follower) {
        DL_DELETE2(listing->followers, session, prev_follower, next_follower);
        session->prev_follower = NULL;
    }
}
