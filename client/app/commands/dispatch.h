/* Everything that a user can type, in either mode: a move, an answer, a record or a /command. */
#pragma once

#include "client/app/commands/command.h"

/* Queues one clean line. What goes wrong is shown to the user. */
void dispatch_line(struct command_queue *queue, const char *line);

/* Whether the line is a command that a script may give while it is not the player's turn. */
bool dispatch_is_timely(const struct view *view, const char *line);

/* A row for each command. */
void dispatch_add_help(struct page *page, const struct guest *guest, bool shows_board);

/* The one command that starts so, without its slash, or NULL. */
const char *dispatch_complete(const char *start);

/* What can be typed only on the analysis board. */
void dispatch_add_study_help(struct page *page);
