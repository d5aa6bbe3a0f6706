/* Reads a tab-separated file of the shared test data, past its header row. */
#pragma once

#include "common/base/buffer.h"

#include <stdbool.h>

enum { TSV_MAX_COLUMNS = 12 };

struct tsv {
    struct buffer content;
    char *rest;
    char *cells[TSV_MAX_COLUMNS]; /* of the current row */
    int rows;                     /* so far */
};

/* Says so if it is not. A test program then exits with EXIT_SKIPPED. */
bool tsv_data_is_present(void);

struct tsv tsv_open(const char *name);

/* False at the end, when its memory is also freed. */
bool tsv_next(struct tsv *tsv);
