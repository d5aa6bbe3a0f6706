/* Players' names and symbols. */
#pragma once

#include "common/base/problem.h"

enum {
    MAX_NAME_CHARACTERS = 20,
    NAME_BYTES = 4 * MAX_NAME_CHARACTERS + 1,
    SYMBOL_BYTES = 4 + 1,
};

/* 1 to 20 letters, marks, digits, _ or -, in any script. */
bool name_check(const char *name, struct problem *problem);

/* What a checked name looks like, without case, width or look-alike letters from other scripts.
 * Two names with one key are the same name. The caller frees it. */
char *name_key(const char *name);

bool name_equal(const char *a, const char *b);

/* Whether a checked name begins with "ai-", or looks as if it did. */
bool name_is_reserved(const char *name);

/* False, with name-taken, if a checked name is reserved. */
bool name_check_unreserved(const char *name, struct problem *problem);

/* One visible character, one cell wide, that a drawn board does not use for anything else. */
bool symbol_check(const char *symbol, struct problem *problem);
