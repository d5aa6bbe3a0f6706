/* Between records and the board on show. */
#pragma once

#include "client/app/app.h"

/* Shows the file that the options name, for `replay`. */
bool records_open_file(struct app *app, const struct options *options);

/* Whether the text is several moves or a record, rather than a slip of the fingers. */
bool records_looks_like_one(const char *text);

/* Whether the line is the first of a record that may have more. */
bool records_is_first_line(const char *line);

/* Shows the last position of a record in any format. The text need not be clean. */
bool records_open_pasted(struct app *app, const char *text);

/* Reads --from. The record gives *moves, and whichever rules the options leave open. */
bool records_read_start(struct app *app, struct options *options, struct points *moves);
