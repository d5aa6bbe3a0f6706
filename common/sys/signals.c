#include "common/sys/signals.h"

#include <event2/event.h>
#include <signal.h>
#include <stdlib.h>

#include "common/base/memory.h"

struct signals {
    signal_handler *handler;
    void *context;
    int count;
    struct event *events[];
};

static void on_signal(evutil_socket_t number, short what, void *argument)
{
    (void)what;
    const struct signals *signals = argument;
    signals->handler(signals->context, number);
}

struct signals *signals_watch(struct event_base *base, const int *numbers, int count,
                              signal_handler *handler, void *context)
{
    struct signals *signals =
        memory_alloc(1, sizeof *signals + (size_t)count * sizeof signals->events[0]);
    *signals = (struct signals){handler, context, count};
    sigset_t watched;
    sigemptyset(&watched);
    for (int i = 0; i < count; i++) {
        signals->events[i] = evsignal_new(base, numbers[i], on_signal, signals);
        if (!signals->events[i] || evsignal_add(signals->events[i], NULL) != 0)
            memory_exhausted();
        sigaddset(&watched, numbers[i]);
    }
    /* The parent may have left them blocked. */
    pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
    return signals;
}

void signals_free(struct signals *signals)
{
    for (int i = 0; signals && i < signals->count; i++)
        event_free(signals->events[i]);
    free(signals);
}

void signals_raise_default(int number)
{
    struct sigaction before;
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &before);
    raise(number);
    sigaction(number, &before, NULL);
}
