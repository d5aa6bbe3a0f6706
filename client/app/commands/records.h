/* Opening records: from a file, from the server's history, or pasted. */
#pragma once

#include "client/app/commands/command.h"

/* Shows the file that the command's options name: as a replay, or on the analysis board if that is
 * their mode. */
command_step records_open_file;

/* The same for the arguments: a past game's number, or a file and options. */
bool records_open_named(struct command *command, enum mode mode, struct problem *problem);

/* As a replay, and it asks for the arguments if there are none. */
command_step records_replay;

/* The arguments are a record in any format, and need not be clean. Shows its last position. */
command_step records_open_pasted;

/* Whether the text is several moves or a record, rather than a slip of the fingers. */
bool records_looks_like_one(const char *text);

/* Whether the line is the first of a record that may have more. */
bool records_is_first_line(const char *line);

/* Reads --from. The record gives the keys of setup.h, and whichever rules the options leave open.
 */
bool records_read_start(struct command *command, struct buffer *start, struct problem *problem);
