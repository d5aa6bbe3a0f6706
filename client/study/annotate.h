/* A review, written into a record as comments and variations. */
#pragma once

#include "client/model/review.h"
#include "client/study/study.h"

/* The review is complete, and is of the line that ends in that node. Its comments take the place of
 * an earlier review's, after any others. */
void annotate_line(struct record *record, int end, const struct review *review);

/* Whether a review has called the move that leads to the node a mistake. */
bool annotate_is_mistake(const struct tree *tree, int node);

/* The next such node of the study's line, going round to the one on show; NO_NODE if it has none.
 */
int annotate_next_mistake(const struct study *study);
