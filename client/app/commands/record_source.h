/* Reading the record that the user has named, and telling them what they should know of it. */
#pragma once

#include "client/app/commands/command.h"
#include "common/record/record.h"

/* Whether the text starts with an option, such as "size=19". */
bool record_source_is_option(const char *word);

/* Takes the arguments as a file and then options, such as "club games.sgf game=3", for that mode.
 */
bool record_source_parse(struct command *command, enum mode mode, struct problem *problem);

/* Puts the record on show, and takes it over. */
typedef void record_opener(struct command *command, struct record *record);

/* Opens the options' file, which may be the record itself. If it has several games, the full screen
 * then lists them to choose from. */
bool record_source_open(struct command *command, record_opener *open, struct problem *problem);

/* These two read --from, and the arguments. *record is taken to be uninitialised. The rules, for
 * moves that do not say, may be NULL. */
bool record_source_load_from(struct command *command, struct record *record,
                             struct problem *problem);
bool record_source_load_pasted(struct command *command, const struct rules *rules,
                               struct record *record, struct problem *problem);

/* Shows notes about a record. Each ends in a newline. */
void record_source_tell(struct frontend *frontend, const char *sentences);
