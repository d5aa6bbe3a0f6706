/* The Gomocup manager, on standard input. A thread reads ahead of the engine, so that END and
 * YXSTOP can cut its thinking short. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

struct manager;

/* NULL if the system has no thread or pipe to give. */
struct manager *manager_listen(void);

/* Only after manager_next has returned NULL. */
void manager_free(struct manager *manager);

/* The next line, valid until the next call, and empty if it was too long. NULL at END, or at the
 * end of the input. */
const char *manager_next(struct manager *manager);

/* Set while a command is waiting that ends the thinking. */
const atomic_bool *manager_stop_flag(const struct manager *manager);

/* True once it has said END, and wants no more answers. */
bool manager_has_left(const struct manager *manager);
