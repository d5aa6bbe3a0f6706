/* The lobbies that are open, and the journal of their changes. The journal is only appended to and
 * has no index, which makes a move cheap; closings and rematches sweep it, which keeps start-up
 * quick. */
#pragma once

#include "server/store/database.h"

void lobbies_open(struct database *database, int64_t lobby_id, const char *header);
void lobbies_append(struct database *database, int64_t lobby_id, const char *changes);
void lobbies_note_game(struct database *database, int64_t game_id);

/* These two leave the lobby's earlier entries behind; `entries` is how many there are. */
void lobbies_close(struct database *database, int64_t lobby_id, int64_t entries);
void lobbies_start_afresh(struct database *database, int64_t lobby_id, const char *changes,
                          int64_t entries);

/* The text may be changed, and lasts for the call. Returning false stops the reading. */
typedef bool lobbies_reader(void *context, int64_t lobby_id, char *text);

/* Every open lobby's header, by id; then all their changes, in order. */
bool lobbies_read(struct database *database, lobbies_reader *read_header,
                  lobbies_reader *read_changes, void *context);
