#include "client/plain/time_warning.h"

#include <event2/event.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/sys/now.h"

static const int WARNINGS_MS[] = {30 * SECOND_MS, 10 * SECOND_MS};

static void on_timer(evutil_socket_t fd, short what, void *warning)
{
    (void)fd;
    (void)what;
    time_warning_keep_up(warning);
}

void time_warning_init(struct time_warning *warning, struct event_base *base,
                       const struct view *view)
{
    *warning = (struct time_warning){view, .timer = evtimer_new(base, on_timer, warning)};
}

void time_warning_free(struct time_warning *warning)
{
    event_free(warning->timer);
}

void time_warning_keep_up(struct time_warning *warning)
{
    const struct lobby *lobby = view_lobby(warning->view);
    if (!lobby || !lobby_is_my_turn(lobby) || !lobby->due.ticking)
        return;
    int64_t left_ms = lobby_clock_ms(lobby, lobby->due.seat, now_ms());
    int *given = &warning->given[lobby->due.seat];
    if (warning->game != lobby->game)
        *warning = (struct time_warning){warning->view, warning->timer, .game = lobby->game};
    int passed = 0;
    while (passed < COUNT_OF(WARNINGS_MS) && left_ms <= WARNINGS_MS[passed])
        passed++;
    if (passed > *given) {
        int seconds = (int)((left_ms + SECOND_MS - 1) / SECOND_MS);
        frontend_note(warning->view->frontend, NOTE_ALARM, "%d second%s left.", seconds,
                      seconds == 1 ? "" : "s");
    }
    *given = passed;
    if (passed < COUNT_OF(WARNINGS_MS))
        timer_start(warning->timer, (int)number_clamp(left_ms - WARNINGS_MS[passed], 1, MINUTE_MS));
}
