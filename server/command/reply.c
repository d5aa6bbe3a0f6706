#include "server/command/reply.h"

void reply_with_page(struct session *session, struct buffer *page, int64_t next)
{
    session_answer(session, page);
    buffer_free(page);
    session_ok_with(session, (struct ok_message){.next = next});
}

static void reply_granted(struct session *session, const struct room_result *result)
{
    const struct lobby *lobby = &result->room->lobby;
    const struct change *seated = decision_find(result->decision, CHANGE_SEATED);
    struct ok_message keys = {.seat = seated ? seated->seat : NO_SEAT};
    if (result->has_entered) {
        keys.lobby = lobby->id;
        keys.code = lobby->code;
    }
    session_ok_with(session, keys);
}

static void on_done(const struct room_request *request, const struct room_result *result)
{
    struct session *session = request->context;
    if (result->problem) {
        session_refuse(session, result->problem);
        return;
    }
    session_charge_work(session, result->work_ms);
    reply_granted(session, result);
}

struct room_request reply_when_done(struct session *session, struct lobby_request request)
{
    session_wait(session);
    return (struct room_request){request, session->player, on_done, .context = session};
}
