/* The latest chat and news of the board on show. A zeroed log is empty. */
#pragma once

#include "client/present/narrate.h"

enum { CHAT_LOG_ENTRIES = 200 };

struct chat_entry {
    enum note_kind kind;
    char *text;
};

struct chat_log {
    struct chat_entry ring[CHAT_LOG_ENTRIES];
    int oldest;
    int count;
};

void chat_log_add(struct chat_log *log, enum note_kind kind, const char *text);
void chat_log_clear(struct chat_log *log);

/* For another board: only what was said to or by one person stays. */
void chat_log_keep_told(struct chat_log *log);

/* Entry 0 is the oldest. */
static inline const struct chat_entry *chat_log_at(const struct chat_log *log, int index)
{
    return &log->ring[(log->oldest + index) % CHAT_LOG_ENTRIES];
}
