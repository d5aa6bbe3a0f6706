/* Other people: talking to them, muting them, and seeing who is here. */
#include "server/command/chat.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/protocol/protocol.h"
#include "common/sys/now.h"
#include "common/text/text.h"
#include "server/command/bans.h"
#include "server/command/reply.h"
#include "server/room/members.h"

enum { MAX_MUTED = 200, WHO_PAGE = 100 };

bool chat_take_turn(const struct command_request *request)
{
    struct rate rate = {request->server->config->limits.chat_per_minute, MINUTE_MS};
    return silence_check(request->player, request->problem) &&
           (rate_limit_take(&request->player->chat, rate, now_ms()) ||
            refuse(request->problem, ERROR_LIMIT, "slow down: at most %d messages a minute",
                   rate.count));
}

bool chat_check_length(const struct command_request *request)
{
    return text_count_characters(request->line->text) <= MAX_CHAT_CHARACTERS ||
           refuse(request->problem, ERROR_TOO_LONG, "a message is at most %d characters",
                  MAX_CHAT_CHARACTERS);
}

static bool run_say(const struct command_request *request)
{
    const char *text = request->line->text;
    if (!chat_check_length(request))
        return false;
    const struct room *room = room_find(&request->server->rooms, request->id, request->problem);
    if (!room)
        return false;
    if (!members_find(room, request->player))
        return refuse(request->problem, ERROR_DENIED,
                      "you are not in lobby %" PRId64 "; JOIN or WATCH it first", request->id);
    if (!chat_take_turn(request))
        return false;
    members_chat(room, request->player, server_is_admin(request->server, request->player), text);
    session_ok(request->session);
    return true;
}

const struct command COMMAND_SAY = {
    .verb = "SAY",
    .run = run_say,
    .access = FOR_PLAYERS,
    .words = {WORD_ID, WORD_TEXT},
    .keys = "",
    .usage = "lobby :text",
    .help = "Chat.",
};

/* Someone who is muted is not told so. */
static bool run_tell(const struct command_request *request)
{
    const struct player *hearer = player_by_name(&request->server->sessions.players, request->name);
    if (!chat_check_length(request))
        return false;
    if (!hearer || !hearer->session)
        return refuse(request->problem, ERROR_NOT_FOUND, "%s is not online", request->name);
    if (!chat_take_turn(request))
        return false;
    if (!session_has_muted(hearer->session, request->player))
        session_send_event(hearer->session,
                           &(struct message){MESSAGE_TOLD, .text = request->line->text,
                                             .speaker = request->player->name});
    session_ok(request->session);
    return true;
}

const struct command COMMAND_TELL = {
    .verb = "TELL",
    .run = run_tell,
    .access = FOR_PLAYERS,
    .words = {WORD_NAME, WORD_TEXT},
    .keys = "",
    .usage = "name :text",
    .help = "Talk to one person.",
};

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

static bool run_mute(const struct command_request *request)
{
    struct session *session = request->session;
    unmute(session, request->name);
    if (session->muted_count == MAX_MUTED)
        return refuse(request->problem, ERROR_LIMIT, "at most %d names can be muted", MAX_MUTED);
    session->muted_keys = memory_resize(session->muted_keys, (size_t)session->muted_count + 1,
                                        sizeof *session->muted_keys);
    session->muted_keys[session->muted_count++] = name_key(request->name);
    session_ok(session);
    return true;
}

const struct command COMMAND_MUTE = {
    .verb = "MUTE",
    .run = run_mute,
    .access = FOR_PLAYERS,
    .words = {WORD_NAME},
    .keys = "",
    .usage = "name",
    .help = "Stop hearing someone's chat.",
};

static bool run_unmute(const struct command_request *request)
{
    unmute(request->session, request->name);
    session_ok(request->session);
    return true;
}

const struct command COMMAND_UNMUTE = {
    .verb = "UNMUTE",
    .run = run_unmute,
    .access = FOR_PLAYERS,
    .words = {WORD_NAME},
    .keys = "",
    .usage = "name",
    .help = "Hear it again.",
};

static bool is_playing(const struct player *player)
{
    for (const struct member *member = player->memberships; member; member = member->next_of_player)
        if (!member->is_watching && member->room->lobby.state == LOBBY_PLAYING)
            return true;
    return false;
}

static bool run_who(const struct command_request *request)
{
    const struct id_index *online = &request->server->sessions.online;
    int64_t after = 0;
    enum rule rule;
    if (!line_read_number(request->line, "after", 0, INT64_MAX, &after, request->problem) ||
        !settings_read_rule(request->line, &rule, request->problem))
        return false;
    struct buffer page = {0};
    int index = id_index_after(online, after);
    for (int count = 0; count < WHO_PAGE && index < online->count; count++, index++) {
        const struct player *player = ((struct session *)online->entries[index].item)->player;
        struct online_message row = {player->name, player->is_account,
                                     .is_playing = is_playing(player),
                                     .rating = player->ratings[rule], .is_bot = player->is_bot};
        message_write(&page, &(struct message){MESSAGE_ONLINE, .online = row});
    }
    reply_with_page(request->session, &page,
                    index < online->count ? online->entries[index - 1].id : 0);
    return true;
}

const struct command COMMAND_WHO = {
    .verb = "WHO",
    .run = run_who,
    .access = FOR_PLAYERS,
    .keys = "rule variant after",
    .usage = "[rule=RULE] [after=N]",
    .help = "Show who is online.",
};
