/* Other people: talking to them, muting them, and seeing who is here. */
#include <inttypes.h>

#include "common/base/memory.h"
#include "common/protocol/protocol.h"
#include "common/protocol/text.h"
#include "server/command/command.h"
#include "server/host/now.h"
#include "server/live/audience.h"

enum { MAX_MUTED = 200, WHO_PAGE = 100 };

bool command_say(const struct call *call)
{
    const char *text = call->line->text;
    struct rate rate = {call->hub->config->limits.chat_per_minute, MINUTE_MS};
    if (text_count_characters(text) > MAX_CHAT_CHARACTERS)
        return refuse(call->problem, ERROR_TOO_LONG, "a message is at most %d characters",
                      MAX_CHAT_CHARACTERS);
    const struct room *room = room_find(call->hub, call->id, call->problem);
    if (!room)
        return false;
    if (!audience_find(room, call->player))
        return refuse(call->problem, ERROR_DENIED,
                      "you are not in lobby %" PRId64 "; JOIN or WATCH it first", call->id);
    if (!allowance_take(&call->player->chat, rate, now_ms()))
        return refuse(call->problem, ERROR_LIMIT, "slow down: at most %d messages a minute",
                      rate.count);
    audience_chat(room, call->player, text);
    session_ok(call->session);
    return true;
}

static void unmute(struct session *session, const char *name)
{
    char *key = name_key(name);
    for (int i = session->muted_count - 1; i >= 0; i--) {
        if (strcmp(session->muted_keys[i], key) == 0) {
            free(session->muted_keys[i]);
            session->muted_keys[i] = session->muted_keys[--session->muted_count];
        }
    }
    free(key);
}

bool command_mute(const struct call *call)
{
    struct session *session = call->session;
    unmute(session, call->name);
    if (session->muted_count == MAX_MUTED)
        return refuse(call->problem, ERROR_LIMIT, "at most %d names can be muted", MAX_MUTED);
    session->muted_keys = memory_resize(session->muted_keys, (size_t)session->muted_count + 1,
                                        sizeof *session->muted_keys);
    session->muted_keys[session->muted_count++] = name_key(call->name);
    session_ok(session);
    return true;
}

bool command_unmute(const struct call *call)
{
    unmute(call->session, call->name);
    session_ok(call->session);
    return true;
}

static bool is_playing(const struct player *player)
{
    for (const struct member *member = player->memberships; member; member = member->next_of_player)
        if (!member->is_watching && member->room->lobby.state == LOBBY_PLAYING)
            return true;
    return false;
}

bool command_who(const struct call *call)
{
    const struct roster *online = &call->hub->online;
    int64_t after = 0;
    if (!line_read_number(call->line, "after", 0, INT64_MAX, &after, call->problem))
        return false;
    struct buffer page = {0};
    int index = roster_after(online, after);
    for (int count = 0; count < WHO_PAGE && index < online->count; count++, index++) {
        const struct player *player = ((struct session *)online->entries[index].item)->player;
        buffer_printf(&page, "ONLINE name=%s account=%s playing=%s\n", player->name,
                      player->is_account ? "yes" : "no", is_playing(player) ? "yes" : "no");
    }
    reply_with_page(call->session, &page,
                    index < online->count ? online->entries[index - 1].id : 0);
    return true;
}
