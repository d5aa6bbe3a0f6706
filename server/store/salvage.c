#include "server/store/salvage.h"

#include <sqlite3.h>
#include <stdarg.h>
#include <stdint.h>

#include "server/store/database.h"

struct salvage {
    sqlite3 *from;
    sqlite3 *to;
    struct buffer *report;
    struct problem *problem;
    bool failed; /* for another reason than a damaged table; it sticks */
};

/* The two queries give each row's key, and then the row. */
struct table {
    sqlite3_stmt *upwards;
    sqlite3_stmt *downwards;
    sqlite3_stmt *insert;
    int kept;
};

static void check(struct salvage *salvage, sqlite3 *connection, int result)
{
    if (result == SQLITE_OK || result == SQLITE_DONE || salvage->failed)
        return;
    salvage->failed = true;
    database_explain(result, sqlite3_errmsg(connection), salvage->problem);
}

static void execute(struct salvage *salvage, const char *sql)
{
    check(salvage, salvage->to, sqlite3_exec(salvage->to, sql, NULL, NULL, NULL));
}

/* The format is sqlite3_mprintf's, where %w quotes a name. NULL on failure. */
static sqlite3_stmt *prepare(struct salvage *salvage, sqlite3 *connection, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *sql = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    sqlite3_stmt *statement = NULL;
    check(salvage, connection, sqlite3_prepare_v2(connection, sql, -1, &statement, NULL));
    sqlite3_free(sql);
    return statement;
}

/* Copies rows from that key on. True if it met damage; *highest is the highest key it copied. */
static bool copy_rows(struct salvage *salvage, struct table *table, sqlite3_stmt *rows, int64_t key,
                      int64_t *highest)
{
    sqlite3_bind_int64(rows, 1, key);
    int result = SQLITE_DONE;
    while (!salvage->failed && (result = sqlite3_step(rows)) == SQLITE_ROW) {
        for (int i = 1; i < sqlite3_column_count(rows); i++)
            sqlite3_bind_value(table->insert, i, sqlite3_column_value(rows, i));
        check(salvage, salvage->to, sqlite3_step(table->insert));
        sqlite3_reset(table->insert);
        table->kept += sqlite3_changes(salvage->to);
        if (sqlite3_column_int64(rows, 0) > *highest)
            *highest = sqlite3_column_int64(rows, 0);
    }
    bool is_damaged = result == SQLITE_CORRUPT || result == SQLITE_IOERR;
    if (!is_damaged)
        check(salvage, salvage->from, result);
    sqlite3_reset(rows);
    return is_damaged;
}

/* A scan ends at a damaged page, but a search for a later key passes it by. So jump ever further,
 * and from each landing read both ways. True if there was damage. */
static bool copy_around_damage(struct salvage *salvage, struct table *table)
{
    int64_t highest = 0;
    if (!copy_rows(salvage, table, table->upwards, 0, &highest))
        return false;
    for (int64_t jump = 1; highest < INT64_MAX / 2 && jump < INT64_MAX / 4;) {
        int64_t before = highest;
        copy_rows(salvage, table, table->downwards, before + jump, &highest);
        if (!copy_rows(salvage, table, table->upwards, before + jump, &highest))
            break;
        jump = highest > before ? 1 : 2 * jump;
    }
    return true;
}

static void copy_table(struct salvage *salvage, const char *name, const char *key,
                       const char *slots)
{
    static const char ROWS[] = "SELECT \"%w\", * FROM \"%w\" NOT INDEXED WHERE \"%w\" %s";
    struct table table = {
        .upwards = prepare(salvage, salvage->from, ROWS, key, name, key, ">= ? ORDER BY 1"),
        .downwards = prepare(salvage, salvage->from, ROWS, key, name, key, "< ? ORDER BY 1 DESC"),
        .insert =
            prepare(salvage, salvage->to, "INSERT OR IGNORE INTO \"%w\" VALUES (%s)", name, slots),
    };
    if (!salvage->failed && copy_around_damage(salvage, &table))
        buffer_printf(salvage->report, "%s: damaged; %d rows were saved\n", name, table.kept);
    sqlite3_finalize(table.upwards);
    sqlite3_finalize(table.downwards);
    sqlite3_finalize(table.insert);
}

static const char *column(sqlite3_stmt *row, int index)
{
    return (const char *)sqlite3_column_text(row, index);
}

/* sqlite_sequence comes first, or the ids of players who have gone would be given out again. */
static void copy_tables(struct salvage *salvage)
{
    sqlite3_stmt *tables = prepare(
        salvage, salvage->from,
        "SELECT t.name, iif(instr(sql, 'WITHOUT ROWID'), max(iif(pk = 1, c.name, '')), 'rowid'),"
        " group_concat('?') FROM sqlite_schema AS t, pragma_table_info(t.name) AS c"
        " WHERE t.type = 'table' AND t.name NOT GLOB 'sqlite_stat*'"
        " GROUP BY t.name ORDER BY t.name != 'sqlite_sequence'");
    while (!salvage->failed && sqlite3_step(tables) == SQLITE_ROW)
        copy_table(salvage, column(tables, 0), column(tables, 1), column(tables, 2));
    check(salvage, salvage->from, sqlite3_finalize(tables));
}

/* Runs in the new database the statements that the query finds in the old. */
static void copy_statements(struct salvage *salvage, const char *query)
{
    sqlite3_stmt *statements = prepare(salvage, salvage->from, "%s", query);
    while (!salvage->failed && sqlite3_step(statements) == SQLITE_ROW)
        execute(salvage, column(statements, 0));
    check(salvage, salvage->from, sqlite3_finalize(statements));
}

bool salvage(const char *from, const char *to, struct buffer *report, struct problem *problem)
{
    struct salvage salvage = {.report = report, .problem = problem};
    int opened = sqlite3_open_v2(from, &salvage.from, SQLITE_OPEN_READWRITE, NULL);
    check(&salvage, salvage.from, opened);
    opened = sqlite3_open_v2(to, &salvage.to, SQLITE_OPEN_READWRITE, NULL);
    check(&salvage, salvage.to, opened);
    /* Or a file that has been cut short could not be read at all. */
    sqlite3_exec(salvage.from, "PRAGMA writable_schema = ON", NULL, NULL, NULL);

    execute(&salvage, "PRAGMA fullfsync = ON; BEGIN");
    copy_statements(&salvage, "SELECT sql FROM sqlite_schema"
                              " WHERE type != 'trigger' AND name NOT GLOB 'sqlite_*'");
    copy_tables(&salvage);
    execute(&salvage, "DELETE FROM ratings WHERE player NOT IN (SELECT id FROM players)");
    /* The next start then fills any gaps in visible_games. An older schema has neither. */
    sqlite3_exec(salvage.to, "UPDATE server SET games_are_indexed = 0", NULL, NULL, NULL);
    copy_statements(
        &salvage, "SELECT sql FROM sqlite_schema WHERE type = 'trigger' UNION ALL"
                  " SELECT printf('PRAGMA application_id = %d; PRAGMA user_version = %d',"
                  " application_id, user_version) FROM pragma_application_id, pragma_user_version");
    execute(&salvage, "COMMIT");
    sqlite3_close(salvage.from);
    sqlite3_close(salvage.to);
    return !salvage.failed;
}
