#include "server/store/tournaments.h"

#include "common/text/text.h"
#include "server/store/erasures.h"

void tournaments_open(struct database *database, int64_t id, int64_t organiser, const char *title)
{
    database_run(database, "INSERT INTO tournaments (id, organiser, title) VALUES (?, ?, ?)",
                 WITH(number(id), number(organiser), text(title)));
}

void tournaments_append(struct database *database, int64_t id, int64_t player, const char *line)
{
    database_run(
        database,
        "INSERT INTO tournament_journal (tournament, player, line) VALUES (?, nullif(?, 0), ?)",
        WITH(number(id), number(player), text(line)));
}

void tournaments_file(struct database *database, int64_t id, const char *summary)
{
    database_run(database, "UPDATE tournaments SET summary = ? WHERE id = ?",
                 WITH(text(summary), number(id)));
}

void tournaments_erase_name(struct database *database, int64_t player, const char *name)
{
    database_run(database,
                 "UPDATE tournaments SET title = ? WHERE organiser = ?"
                 " AND instr(lower(title), lower(?))",
                 WITH(text(DEFAULT_TITLE), number(player), text(name)));
    database_run(database,
                 "UPDATE tournament_journal"
                 " SET line = replace(line, ' name=' || ? || ' ', ' name=' || ? || ' ')"
                 " WHERE player = ?",
                 WITH(text(name), text(ANONYMOUS), number(player)));
}

int64_t tournaments_last_id(struct database *database)
{
    return database_scalar(database, "SELECT max(id) FROM tournaments", NULL);
}

int64_t tournaments_next_unfiled(struct database *database, int64_t after)
{
    return database_scalar(
        database, "SELECT id FROM tournaments WHERE summary IS NULL AND id > ? ORDER BY id",
        WITH(number(after)));
}

bool tournaments_find(struct database *database, int64_t id, char title[TITLE_BYTES],
                      bool *is_filed)
{
    if (!database_find(database, "SELECT title, summary NOT NULL FROM tournaments WHERE id = ?",
                       WITH(number(id))))
        return false;
    text_copy(title, TITLE_BYTES, database_text(database, 0));
    *is_filed = database_number(database, 1);
    return true;
}

void tournaments_query_journal(struct database *database, int64_t id)
{
    database_query(database, "SELECT line FROM tournament_journal WHERE tournament = ? ORDER BY id",
                   WITH(number(id)));
}

void tournaments_query_filed(struct database *database, int64_t before)
{
    database_query(database,
                   "SELECT id, title, summary FROM tournaments WHERE summary != '' AND id < ?"
                   " ORDER BY id DESC LIMIT ?",
                   WITH(number(before), number(TOURNAMENTS_PAGE + 1)));
}
