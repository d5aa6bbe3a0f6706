#include "client/ui/chat_log.h"

#include <stdlib.h>

void chat_log_add(struct chat_log *log, enum note_kind kind, const char *text)
{
    struct chat_entry *entry = &log->ring[(log->oldest + log->count) % CHAT_LOG_ENTRIES];
    if (log->count < CHAT_LOG_ENTRIES)
        log->count++;
    else
        log->oldest = (log->oldest + 1) % CHAT_LOG_ENTRIES;
    struct buffer line = {0};
    buffer_printf(&line, "%s%s", kind == NOTE_NEWS ? "* " : "", text);
    free(entry->text);
    *entry = (struct chat_entry){kind, line.bytes};
}

void chat_log_clear(struct chat_log *log)
{
    for (int i = 0; i < CHAT_LOG_ENTRIES; i++)
        free(log->ring[i].text);
    *log = (struct chat_log){0};
}

void chat_log_keep_told(struct chat_log *log)
{
    struct chat_log kept = {0};
    for (int i = 0; i < log->count; i++)
        if (chat_log_at(log, i)->kind == NOTE_TOLD)
            chat_log_add(&kept, NOTE_TOLD, chat_log_at(log, i)->text);
    chat_log_clear(log);
    *log = kept;
}
