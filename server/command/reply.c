#include "server/command/reply.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "server/command/quota.h"
#include "server/room/members.h"

void reply_with_page(struct session *session, struct buffer *page, int64_t next)
{
    session_answer(session, page);
    buffer_free(page);
    session_ok_with(session, (struct ok_message){.next = next});
}

/* An OK that waits while its player is taken out of a finished lobby. */
struct late_reply {
    struct session *session;
    struct ok_message keys;
    char code[CODE_LENGTH + 1];
};

static void on_taken_out(const struct room_request *request, const struct room_result *result)
{
    struct late_reply *reply = request->context;
    if (!result->problem)
        members_say_goodbye(result->room, request->player);
    session_ok_with(reply->session, reply->keys);
    free(reply);
}

static void take_out_and_reply(struct room *finished, const struct room_request *entering,
                               struct ok_message keys)
{
    struct late_reply *reply = memory_alloc(1, sizeof *reply);
    *reply = (struct late_reply){entering->context, .keys = keys};
    snprintf(reply->code, sizeof reply->code, "%s", keys.code);
    reply->keys.code = reply->code;
    room_submit(finished,
                (struct room_request){
                    {.kind = decide_leave}, entering->player, on_taken_out, .context = reply});
}

static void reply_granted(const struct room_request *request, const struct room_result *result)
{
    const struct lobby *lobby = &result->room->lobby;
    const struct change *seated = decision_find(result->decision, CHANGE_SEATED);
    struct ok_message keys = {.seat = seated ? seated->seat : NO_SEAT};
    struct room *finished = NULL;
    if (result->has_entered) {
        finished = quota_find_room_to_leave(result->room, request->player);
        keys.lobby = lobby->id;
        keys.code = lobby->code;
    }
    if (finished)
        take_out_and_reply(finished, request, keys);
    else
        session_ok_with(request->context, keys);
}

static void on_done(const struct room_request *request, const struct room_result *result)
{
    if (result->problem)
        session_refuse(request->context, result->problem);
    else
        reply_granted(request, result);
}

struct room_request reply_when_done(struct session *session, struct lobby_request request)
{
    session_wait(session);
    return (struct room_request){request, session->player, on_done, .context = session};
}
