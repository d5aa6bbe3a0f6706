/* The best few moves of a position, each with the play that would follow. */
#pragma once

#include "server/engine/levels/search.h"

/* Finds up to `count` lines, from 1 to LINES_MAX, at full strength. The position must be open, and
 * a limit must be set. Unless NULL, `report` is called on this thread whenever the lines are better
 * known: in five in a row after each depth. Among three or more players there is one line. */
void lines_find(struct search *search, const struct position *position, int count,
                const struct limits *limits, lines_report *report, void *context,
                struct lines *lines);

/* A line for each of up to MAX_OFFERS moves, which the position must allow, between two players. */
void lines_judge(struct search *search, const struct position *position, const struct point *moves,
                 int count, const struct limits *limits, struct lines *lines);
