/* One SQLite connection, running one statement at a time. A failure sticks: whatever follows does
 * nothing, so that a job is written straight through and checked once. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/problem.h"

struct database;

/* Why a statement failed. */
enum fault {
    FAULT_NONE,
    FAULT_FULL,
    FAULT_DISK,
    FAULT_ACCESS,
    FAULT_LOCKED,
    FAULT_DAMAGED,
    FAULT_MEMORY,
    FAULT_STATEMENT,
    FAULT_COUNT
};

/* Each as a clause, such as "the disk is full". */
extern const char *const FAULT_CAUSES[FAULT_COUNT];

#define RECOVERY_ADVICE "see RECOVERY in man fivelined"

/* For the result and message of an SQLite call that has just failed. */
enum fault database_explain(int result, const char *message, struct problem *problem);

/* False, with a sentence that gives the sign of the damage, and that advice. */
bool database_refuse_damaged(const char *sign, struct problem *problem);

struct parameter {
    enum { PARAMETER_END, PARAMETER_NUMBER, PARAMETER_REAL, PARAMETER_TEXT } kind;
    union {
        int64_t number;
        double real;
        const char *text; /* must last as long as the statement runs */
    };
};

static inline struct parameter number(int64_t value)
{
    return (struct parameter){PARAMETER_NUMBER, .number = value};
}

static inline struct parameter real(double value)
{
    return (struct parameter){PARAMETER_REAL, .real = value};
}

static inline struct parameter text(const char *value)
{
    return (struct parameter){PARAMETER_TEXT, .text = value};
}

/* Values always travel as parameters, never as SQL. */
#define WITH(...) ((const struct parameter[]){__VA_ARGS__, {.kind = PARAMETER_END}})

/* Never NULL: a file that cannot be opened is a failure like any other. Until database_adopt,
 * closing leaves the file as it was found. */
struct database *database_open(const char *path, bool read_only);
void database_adopt(struct database *database);
void database_close(struct database *database);

/* sql must be a constant, since statements are cached by its address. parameters may be NULL. */
void database_query(struct database *database, const char *sql, const struct parameter *parameters);
bool database_next_row(struct database *database);
int64_t database_number(const struct database *database, int column);
double database_real(const struct database *database, int column);
const char *database_text(const struct database *database, int column); /* "" for NULL */

/* A query, and then its first row. */
bool database_find(struct database *database, const char *sql, const struct parameter *parameters);

/* The first column of the first row, or 0. */
int64_t database_scalar(struct database *database, const char *sql,
                        const struct parameter *parameters);

/* Returns the number of rows changed. */
int database_run(struct database *database, const char *sql, const struct parameter *parameters);
int64_t database_last_id(const struct database *database);

/* Any number of statements, without parameters. */
void database_run_script(struct database *database, const char *sql);

/* Rows written since the file was opened, kept or not. It wraps round. */
int database_total_changes(const struct database *database);

/* What has failed since the last database_finish. */
enum fault database_fault(const struct database *database);

/* Ends the statement in progress. False, with the cause, if anything has failed since the last
 * call; any open transaction is then rolled back. */
bool database_finish(struct database *database, struct problem *problem);
