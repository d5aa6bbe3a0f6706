#include "server/store/database.h"

#include <errno.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <string.h>
#include <uthash.h>

#include "common/base/memory.h"

enum { BUSY_WAIT_MS = 2000 };

const char *const FAULT_CAUSES[FAULT_COUNT] = {
    [FAULT_FULL] = "the disk is full",
    [FAULT_DISK] = "the disk is failing",
    [FAULT_ACCESS] = "the database cannot be opened or written to",
    [FAULT_LOCKED] = "another program has locked the database",
    [FAULT_DAMAGED] = "the database is damaged",
    [FAULT_MEMORY] = "there is no memory left",
    [FAULT_STATEMENT] = "the database refused a statement",
};

struct statement {
    const char *sql;
    sqlite3_stmt *prepared;
    UT_hash_handle hh;
};

struct database {
    sqlite3 *connection;
    struct statement *cache;
    sqlite3_stmt *current;
    enum fault fault;
    struct problem failure;
};

static enum fault fault_of(int result, int error)
{
    switch (result) {
    case SQLITE_FULL:
        return FAULT_FULL;
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        if (error == ENOSPC || error == EDQUOT || error == EFBIG)
            return FAULT_FULL;
        return result == SQLITE_IOERR ? FAULT_DISK : FAULT_ACCESS;
    case SQLITE_READONLY:
    case SQLITE_PERM:
        return FAULT_ACCESS;
    case SQLITE_BUSY:
    case SQLITE_PROTOCOL:
        return FAULT_LOCKED;
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return FAULT_DAMAGED;
    case SQLITE_NOMEM:
        return FAULT_MEMORY;
    default:
        return FAULT_STATEMENT;
    }
}

bool database_refuse_damaged(const char *sign, struct problem *problem)
{
    return refuse(problem, ERROR_STORAGE, "%s (%s): " RECOVERY_ADVICE, FAULT_CAUSES[FAULT_DAMAGED],
                  sign);
}

enum fault database_explain(int result, const char *message, struct problem *problem)
{
    /* sqlite3_system_errno is not set by every statement, and then tells of an earlier one. */
    int error = result == SQLITE_IOERR || result == SQLITE_CANTOPEN ? errno : 0;
    enum fault fault = fault_of(result, error);
    if (fault == FAULT_DAMAGED)
        database_refuse_damaged(message, problem);
    else
        problem_describe(problem, ERROR_STORAGE, "%s (%s)", FAULT_CAUSES[fault],
                         error ? strerror(error) : message);
    return fault;
}

static bool check(struct database *database, int result)
{
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return true;
    database->fault =
        database_explain(result, sqlite3_errmsg(database->connection), &database->failure);
    return false;
}

struct database *database_open(const char *path, bool read_only)
{
    struct database *database = memory_alloc(1, sizeof *database);
    int flags = SQLITE_OPEN_NOMUTEX | (read_only ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE);
    if (!check(database, sqlite3_open_v2(path, &database->connection, flags, NULL)))
        return database;
    sqlite3_busy_timeout(database->connection, BUSY_WAIT_MS);
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    return database;
}

void database_adopt(struct database *database)
{
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
}

void database_close(struct database *database)
{
    struct statement *statement = database->cache;
    HASH_CLEAR(hh, database->cache);
    for (struct statement *next; statement; statement = next) {
        next = statement->hh.next;
        sqlite3_finalize(statement->prepared);
        free(statement);
    }
    sqlite3_close(database->connection);
    free(database);
}

static void end_statement(struct database *database)
{
    sqlite3_reset(database->current);
    database->current = NULL;
}

static sqlite3_stmt *prepare(struct database *database, const char *sql)
{
    struct statement *statement;
    HASH_FIND_PTR(database->cache, &sql, statement);
    if (statement)
        return statement->prepared;
    sqlite3_stmt *prepared;
    if (!check(database, sqlite3_prepare_v3(database->connection, sql, -1,
                                            SQLITE_PREPARE_PERSISTENT, &prepared, NULL)))
        return NULL;
    statement = memory_alloc(1, sizeof *statement);
    statement->sql = sql;
    statement->prepared = prepared;
    HASH_ADD_PTR(database->cache, sql, statement);
    return prepared;
}

static int bind_parameter(sqlite3_stmt *statement, int index, const struct parameter *parameter)
{
    if (parameter->kind == PARAMETER_NUMBER)
        return sqlite3_bind_int64(statement, index, parameter->number);
    if (parameter->kind == PARAMETER_REAL)
        return sqlite3_bind_double(statement, index, parameter->real);
    return sqlite3_bind_text(statement, index, parameter->text, -1, SQLITE_STATIC);
}

void database_query(struct database *database, const char *sql, const struct parameter *parameters)
{
    end_statement(database);
    if (!database->fault)
        database->current = prepare(database, sql);
    for (int i = 0; !database->fault && parameters && parameters[i].kind != PARAMETER_END; i++)
        check(database, bind_parameter(database->current, i + 1, &parameters[i]));
}

bool database_next_row(struct database *database)
{
    if (database->fault)
        return false;
    int result = sqlite3_step(database->current);
    return check(database, result) && result == SQLITE_ROW;
}

int64_t database_number(const struct database *database, int column)
{
    return sqlite3_column_int64(database->current, column);
}

double database_real(const struct database *database, int column)
{
    return sqlite3_column_double(database->current, column);
}

const char *database_text(const struct database *database, int column)
{
    const unsigned char *value = sqlite3_column_text(database->current, column);
    return value ? (const char *)value : "";
}

bool database_find(struct database *database, const char *sql, const struct parameter *parameters)
{
    database_query(database, sql, parameters);
    return database_next_row(database);
}

int64_t database_scalar(struct database *database, const char *sql,
                        const struct parameter *parameters)
{
    return database_find(database, sql, parameters) ? database_number(database, 0) : 0;
}

int database_run(struct database *database, const char *sql, const struct parameter *parameters)
{
    database_find(database, sql, parameters);
    return database->fault ? 0 : sqlite3_changes(database->connection);
}

int64_t database_last_id(const struct database *database)
{
    return sqlite3_last_insert_rowid(database->connection);
}

void database_run_script(struct database *database, const char *sql)
{
    end_statement(database);
    if (!database->fault)
        check(database, sqlite3_exec(database->connection, sql, NULL, NULL, NULL));
}

int database_total_changes(const struct database *database)
{
    return sqlite3_total_changes(database->connection);
}

enum fault database_fault(const struct database *database)
{
    return database->fault;
}

bool database_finish(struct database *database, struct problem *problem)
{
    end_statement(database);
    if (!database->fault)
        return true;
    if (database->connection && !sqlite3_get_autocommit(database->connection))
        sqlite3_exec(database->connection, "ROLLBACK", NULL, NULL, NULL);
    database->fault = FAULT_NONE;
    *problem = database->failure;
    return false;
}
