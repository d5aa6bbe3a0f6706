/* A matching of the greatest weight in any graph: Edmonds' blossom algorithm, in O(n³). */
#pragma once

#include <stdint.h>

enum { UNMATCHED = -1 };

/* weights is a symmetric count × count matrix, with 0 where there is no edge and nothing above
 * 2^60. Fills in each vertex's mate, or UNMATCHED. */
void matching_find(int count, const int64_t *weights, int *mates);
