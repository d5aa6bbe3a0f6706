/* The lobbies that are open, and the journal of their changes. The journal is only appended to and
 * has no index, which makes a move cheap; closings and rematches sweep it, which keeps start-up
 * quick. */
#pragma once

#include "server/store/database.h"

void lobbies_open(struct database *database, int64_t lobby_id, const char *header);

/* `entries` is how many the lobby has in the journal, counted from its last fresh start. */
void lobbies_append(struct database *database, int64_t lobby_id, const char *changes,
                    int64_t entries);
void lobbies_note_game(struct database *database, int64_t game_id);

/* These two leave the lobby's earlier entries behind. */
void lobbies_close(struct database *database, int64_t lobby_id, int64_t entries);
void lobbies_start_afresh(struct database *database, int64_t lobby_id, const char *changes,
                          int64_t entries);

/* A lobby's header, or an entry of its journal. */
struct lobby_row {
    int64_t lobby_id;
    char *text;       /* may be changed, and lasts for the call */
    int64_t checksum; /* 0 in a row from before there were checksums */
};

enum { HEADER_POSITION = -1 };

/* Whether the row is as it was written, and was written after that many entries of its lobby. */
bool lobbies_check_row(const struct lobby_row *row, int64_t position);

typedef void lobbies_reader(void *context, struct lobby_row *row);

/* Every open lobby's header, by id; then all their changes, in order. */
void lobbies_read(struct database *database, lobbies_reader *read_header,
                  lobbies_reader *read_changes, void *context);
