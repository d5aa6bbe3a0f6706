#include "server/room/members.h"

#include <limits.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/sys/now.h"
#include "common/text/text.h"
#include "server/lobby/announce.h"
#include "server/lobby/clock.h"
#include "server/store/glicko.h"

enum { NAMED_WATCHERS = 8, WATCHERS_NEWS_MS = 250 };

struct member *members_find(const struct room *room, const struct player *player)
{
    /* Both lists are short, but a bot may be in very many rooms where it sits. */
    for (struct member *member = room->holders; member; member = member->next_in_room)
        if (member->player == player)
            return member;
    for (struct member *member = room->watchers ? player->memberships : NULL; member;
         member = member->next_of_player)
        if (member->room == room)
            return member;
    return NULL;
}

/* Everyone hears of it, so the more spectators, the less often. */
static void plan_watchers_news(struct room *room)
{
    if (room->watchers_news_at_ms == NEVER_MS)
        room->watchers_news_at_ms = now_ms() + WATCHERS_NEWS_MS + room->watcher_count;
}

static void count_watcher(struct room *room, int change)
{
    room->watcher_count += change;
    plan_watchers_news(room);
    room->is_listing_stale = true;
}

static struct member **list_of(const struct member *member)
{
    return member->is_watching ? &member->room->watchers : &member->room->holders;
}

static void link_member(struct member *member)
{
    struct room *room = member->room;
    member->is_watching =
        member->player->session && !lobby_seats_of(&room->lobby, member->player->id);
    DL_APPEND2(*list_of(member), member, prev_in_room, next_in_room);
    if (member->is_watching)
        count_watcher(room, 1);
}

static void unlink_member(struct member *member)
{
    DL_DELETE2(*list_of(member), member, prev_in_room, next_in_room);
    if (member->is_watching)
        count_watcher(member->room, -1);
    member->room->bar.followers -= member->follows_bar;
    member->follows_bar = false;
}

void members_remove(struct member *member)
{
    unlink_member(member);
    DL_DELETE2(member->player->memberships, member, prev_of_player, next_of_player);
    player_release(member->player);
    free(member);
}

static void update_away(struct room *room, const struct player *player)
{
    struct lobby *lobby = &room->lobby;
    seat_set seats = lobby_seats_of(lobby, player->id);
    bool away = !player->session;
    if (!seats || lobby->seats[seat_first(seats)].away == away)
        return;
    int64_t now = now_ms();
    bool could_run = clock_may_run(lobby);
    clock_set_away(lobby, player->id, away, now);
    struct buffer news = {0};
    announce_seats(&news, lobby, seats);
    if (clock_is_charging(lobby) && clock_may_run(lobby) != could_run)
        announce_turn(&news, lobby, now);
    members_send(room, &news, player);
    buffer_free(&news);
}

int members_rating(const struct player *player, const struct settings *settings)
{
    int rating = player->ratings[settings->rules.rule];
    return rating == 0 && settings->rated && player->is_account
               ? (int)GLICKO_NEWCOMER.rating
               : (int)number_clamp(rating, 0, INT_MAX);
}

/* Others at the player's keyboard have none. */
static void update_rating(struct room *room, const struct player *player)
{
    struct lobby *lobby = &room->lobby;
    int rating = members_rating(player, &lobby->settings);
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++) {
        struct occupant *occupant = &lobby->seats[seat].occupant;
        if (occupant->player == player->id && strcmp(occupant->name, player->name) == 0) {
            room->is_listing_stale |= occupant->rating != rating;
            occupant->rating = rating;
        }
    }
}

void members_set_rating(struct player *player, enum rule rule, int rating)
{
    if (!player)
        return;
    player->ratings[rule] = rating;
    for (struct member *member = player->memberships; member; member = member->next_of_player)
        update_rating(member->room, player);
}

static void admit(struct member *member)
{
    struct room *room = member->room;
    struct player *player = member->player;
    link_member(member);
    if (player->session)
        update_rating(room, player);
    update_away(room, player);
    if (!player->session)
        return;
    struct buffer snapshot = {0};
    announce_snapshot(&snapshot, &room->lobby, player->id, now_ms());
    session_answer(player->session, &snapshot);
    buffer_free(&snapshot);
    if (room->watcher_count > 0)
        plan_watchers_news(room);
}

void members_refresh(struct member *member)
{
    unlink_member(member);
    admit(member);
}

void members_enter(struct room *room, struct player *player)
{
    struct member *member = members_find(room, player);
    if (member) {
        members_refresh(member);
        return;
    }
    member = memory_alloc(1, sizeof *member);
    member->room = room;
    member->player = player_retain(player);
    DL_APPEND2(player->memberships, member, prev_of_player, next_of_player);
    admit(member);
}

void members_leave(struct room *room, struct player *player)
{
    struct member *member = members_find(room, player);
    if (member)
        members_remove(member);
    room->is_listing_stale = true;
}

void members_clear(struct room *room)
{
    struct member *member, *next;
    DL_FOREACH_SAFE2 (room->holders, member, next, next_in_room)
        members_remove(member);
    DL_FOREACH_SAFE2 (room->watchers, member, next, next_in_room)
        members_remove(member);
}

bool members_is_in_unfinished_lobby(const struct player *player)
{
    for (const struct member *member = player->memberships; member; member = member->next_of_player)
        if (member->room->lobby.state != LOBBY_OVER)
            return true;
    return false;
}

bool members_has_holder_present(const struct room *room)
{
    for (const struct member *member = room->holders; member; member = member->next_in_room)
        if (member->player->session)
            return true;
    return room_has_creator_present(room);
}

void members_send(const struct room *room, const struct buffer *lines, const struct player *except)
{
    const struct member *member;
    DL_FOREACH2 (room->holders, member, next_in_room)
        if (member->player != except)
            session_send(member->player->session, lines, URGENCY_PROMPT);
    DL_FOREACH2 (room->watchers, member, next_in_room)
        if (member->player != except)
            session_send(member->player->session, lines, URGENCY_BULK);
}

static void send_event(const struct room *room, const struct message *event)
{
    struct buffer line = {0};
    message_write(&line, event);
    members_send(room, &line, NULL);
    buffer_free(&line);
}

static void chat_to(const struct member *members, const struct player *speaker,
                    const struct buffer *line, enum urgency urgency)
{
    for (; members; members = members->next_in_room)
        if (!session_has_muted(members->player->session, speaker))
            session_send(members->player->session, line, urgency);
}

void members_chat(const struct room *room, const struct player *speaker, bool is_admin,
                  const char *text)
{
    const struct lobby *lobby = &room->lobby;
    struct buffer line = {0};
    message_write(
        &line, &(struct message){MESSAGE_SAID, lobby->id, .text = text, .speaker = speaker->name});
    if (lobby->state != LOBBY_PLAYING || is_admin || lobby_seats_of(lobby, speaker->id))
        chat_to(room->holders, speaker, &line, URGENCY_PROMPT);
    chat_to(room->watchers, speaker, &line, URGENCY_BULK);
    buffer_free(&line);
}

void members_note(const struct room *room, const char *name, const char *format, ...)
{
    struct buffer note = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&note, format, arguments);
    va_end(arguments);

    struct buffer text = {0};
    text_add_cleaned(&text, note.bytes, note.length);
    send_event(room, &(struct message){MESSAGE_SAID, room->lobby.id, .text = buffer_text(&text),
                                       .speaker = name});
    buffer_free(&text);
    buffer_free(&note);
}

void members_tell_of_watchers(struct room *room)
{
    struct buffer names = {0};
    const struct member *member = room->watchers;
    for (int i = 0; member && i < NAMED_WATCHERS; i++, member = member->next_in_room)
        line_add_item(&names, member->player->name);
    send_event(room, &(struct message){MESSAGE_WATCHERS, room->lobby.id,
                                       .watchers = {room->watcher_count, names.bytes}});
    buffer_free(&names);
    room->watchers_news_at_ms = NEVER_MS;
}

void members_say_goodbye(const struct room *room, const struct player *player)
{
    const struct message gone = {MESSAGE_GONE, .id = room->lobby.id};
    if (player)
        session_send_event(player->session, &gone);
    else
        send_event(room, &gone);
}
