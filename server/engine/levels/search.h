/* Looking ahead in any game. Five in a row between two players goes to five/, and the rest to
 * the general searches here. The position must be open: no winning line, and an empty point. */
#pragma once

#include <stddef.h>

#include "server/engine/generic/analysis.h"
#include "server/engine/generic/limits.h"
#include "server/engine/generic/position.h"

enum { LEVEL_FIRST_SEARCH = 6, LEVEL_FULL = 10 };

/* One thread's tables, which are made when first needed. Set table_bytes and zero the rest. */
struct search {
    size_t table_bytes;
    int helpers; /* more threads that level 10 may use for five in a row; it may change at will */
    int depth;   /* the most plies that it looks ahead in five in a row; 0 for no limit */
    struct five_engine *five;
};

/* Forgets all earlier work. It can be used again. */
void search_free(struct search *search);

/* At level 6 to 10. Sets the move, which may be a foul if there is no other, and the chance. */
void search_move(struct search *search, const struct position *position, int level, uint64_t seed,
                 const struct limits *limits, struct analysis *analysis);

/* As search_move() at level 10, but for the chance's sake: it thinks even about a forced move. */
void search_judge(struct search *search, const struct position *position,
                  const struct limits *limits, struct analysis *analysis);

/* lines_find() for five in a row between two players. */
void search_five_lines(struct search *search, const struct position *position, int count,
                       const struct limits *limits, lines_report *report, void *context,
                       struct lines *lines);

/* Looks for a win in which every move is a threat. Among three or more it sees one move only. */
enum finding search_threats(struct search *search, const struct position *position,
                            enum attack attack, const struct limits *limits, struct variation *win);
