/* Reads a tab-separated file of the shared test data, past its header row. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

enum { TABLE_MAX_COLUMNS = 12 };

struct table {
    struct buffer content;
    char *rest;
    char *cells[TABLE_MAX_COLUMNS]; /* of the current row */
    int rows;                       /* so far */
};

/* Says so if it is not. A test program then exits with EXIT_SKIPPED. */
bool table_data_is_present(void);

struct table table_open(const char *name);

/* False at the end, when the table is also freed. */
bool table_next(struct table *table);
