/* Copies what can still be read of a damaged database. SQLite's own .recover is not in its library,
 * and does not work in Debian's sqlite3. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/problem.h"

/* `to` is an empty file. Appends a line to `report` for each table that has lost rows. */
bool salvage(const char *from, const char *to, struct buffer *report, struct problem *problem);
