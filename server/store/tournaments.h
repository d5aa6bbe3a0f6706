/* Tournaments, each with a journal that is kept for good. */
#pragma once

#include "common/protocol/tournament_terms.h"
#include "server/store/database.h"

enum { TOURNAMENTS_PAGE = 20 };

void tournaments_open(struct database *database, int64_t id, int64_t organiser, const char *title);

/* `player` is whom the line names, or 0. */
void tournaments_append(struct database *database, int64_t id, int64_t player, const char *line);

/* It is over, and start-up need not read it. An empty summary leaves it off the list. */
void tournaments_file(struct database *database, int64_t id, const char *summary);

/* Takes the name out of every journal, and drops a title of theirs that has it. */
void tournaments_erase_name(struct database *database, int64_t player, const char *name);

int64_t tournaments_last_id(struct database *database);

/* The first after that id that is not filed, or 0. */
int64_t tournaments_next_unfiled(struct database *database, int64_t after);

bool tournaments_find(struct database *database, int64_t id, char title[TITLE_BYTES],
                      bool *is_filed);

/* These two start a query. The first has a line in each row. The second has an id, a title and a
 * summary, newest first, for up to a page and one more. */
void tournaments_query_journal(struct database *database, int64_t id);
void tournaments_query_filed(struct database *database, int64_t before);
