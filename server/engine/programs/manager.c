#include "server/engine/programs/manager.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/sys/file.h"
#include "common/sys/thread.h"
#include "server/engine/gomocup/gomocup.h"
#include "server/engine/programs/input.h"

enum { SCRIPT_GAP_MS = 50, SCRIPT_END_MS = 250 };

struct manager {
    pthread_t reader;
    FILE *ahead[2]; /* a pipe, with the lines that are read and not yet taken */
    char *line;
    size_t line_capacity;

    atomic_int stops_ahead;
    atomic_bool stop;
    atomic_bool has_left;
};

static void add_stop(struct manager *manager)
{
    atomic_fetch_add(&manager->stops_ahead, 1);
    atomic_store(&manager->stop, true);
}

/* In this order, so that a stop that is added meanwhile is not lost. */
static void take_stop(struct manager *manager)
{
    atomic_store(&manager->stop, false);
    if (atomic_fetch_sub(&manager->stops_ahead, 1) > 1)
        atomic_store(&manager->stop, true);
}

/* A script such as `printf 'START 15\nBEGIN\nEND\n' |` wants its move. It is told from a manager
 * because its END comes with the line before, and its input ends there. */
static void *read_ahead(void *argument)
{
    struct manager *manager = argument;
    struct input input = {0};
    for (bool came_at_once = false; input_next(&input);
         came_at_once = input_await(&input, SCRIPT_GAP_MS)) {
        const char *line = buffer_text(&input.line);
        if (gomocup_after(line, "END")) {
            if (!came_at_once || !input_await(&input, SCRIPT_END_MS)) {
                atomic_store(&manager->has_left, true);
                add_stop(manager);
            }
            break;
        }
        if (gomocup_after(line, "YXSTOP"))
            add_stop(manager);
        fprintf(manager->ahead[1], "%s\n", line);
        fflush(manager->ahead[1]);
    }
    input_free(&input);
    fclose(manager->ahead[1]);
    return NULL;
}

struct manager *manager_listen(void)
{
    struct manager *manager = memory_alloc(1, sizeof *manager);
    int ends[2];
    if (file_open_pipe(ends) && (manager->ahead[0] = fdopen(ends[0], "r")) &&
        (manager->ahead[1] = fdopen(ends[1], "w")) &&
        thread_start(&manager->reader, read_ahead, manager))
        return manager;
    free(manager);
    return NULL;
}

void manager_free(struct manager *manager)
{
    pthread_join(manager->reader, NULL);
    fclose(manager->ahead[0]);
    free(manager->line);
    free(manager);
}

const char *manager_next(struct manager *manager)
{
    ssize_t length = getline(&manager->line, &manager->line_capacity, manager->ahead[0]);
    if (length <= 0)
        return NULL;
    manager->line[length - 1] = '\0';
    if (gomocup_after(manager->line, "YXSTOP"))
        take_stop(manager);
    return manager->line;
}

const atomic_bool *manager_stop_flag(const struct manager *manager)
{
    return &manager->stop;
}

bool manager_has_left(const struct manager *manager)
{
    return atomic_load(&manager->has_left);
}
