#include "server/room/request_queue.h"

#include <event2/event.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/sys/now.h"

struct room_request *room_request_copy(struct room_request request)
{
    if (request.player)
        request.lobby_request.player = player_retain(request.player)->id;
    request.arrived_ms = now_ms();
    return memory_copy(&request, 1, sizeof request);
}

void room_request_finish(struct room_request *request, const struct room_result *result)
{
    if (request->done)
        request->done(request, result);
    player_release(request->player);
    free(request);
}

static void wake(const struct room *room)
{
    event_active(room->timer, EV_TIMEOUT, 0);
}

void request_queue_add(struct room *room, struct room_request request)
{
    struct room_request *copy = room_request_copy(request);
    DL_APPEND(room->requests, copy);
    wake(room);
}

void request_queue_add_first(struct room *room, struct lobby_request request)
{
    struct room_request *copy = room_request_copy((struct room_request){.lobby_request = request});
    DL_PREPEND(room->requests, copy);
    wake(room);
}

struct room_request *request_queue_take(struct room *room)
{
    struct room_request *request = room->requests;
    if (request)
        DL_DELETE(room->requests, request);
    return request;
}
