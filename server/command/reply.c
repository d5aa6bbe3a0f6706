#include "server/command/reply.h"

#include <inttypes.h>

void reply_with_page(struct session *session, struct buffer *page, int64_t next)
{
    session_answer(session, page);
    buffer_free(page);
    if (next != 0)
        session_ok_with(session, "next=%" PRId64, next);
    else
        session_ok(session);
}

static void reply_granted(struct session *session, const struct room_result *result)
{
    const struct lobby *lobby = &result->room->lobby;
    const struct lobby_event *seated = decision_find(result->decision, EVENT_SEATED);
    if (!result->has_entered && !seated) {
        session_ok(session);
        return;
    }
    struct buffer keys = {0};
    if (result->has_entered)
        buffer_printf(&keys, " lobby=%" PRId64, lobby->id);
    if (seated)
        buffer_printf(&keys, " seat=%d", seated->seat);
    if (result->has_entered && lobby->code[0])
        buffer_printf(&keys, " code=%s", lobby->code);
    session_ok_with(session, "%s", keys.bytes + 1);
    buffer_free(&keys);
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
