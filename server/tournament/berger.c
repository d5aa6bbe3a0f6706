#include "server/tournament/berger.h"

int berger_count_rounds(int players)
{
    return players + players % 2 - 1;
}

/* All but the last sit round a circle. One of them meets the last, and the others meet across it.
 */
void berger_pair(int players, int round, struct pairing *pairing)
{
    int circle = berger_count_rounds(players);
    int last = circle + 1;
    int pivot = (round - 1) * (last / 2) % circle + 1;
    if (last > players)
        pairing->pairs[0] = (struct pair){pivot, NO_ENTRANT};
    else
        pairing->pairs[0] =
            pivot <= last / 2 ? (struct pair){pivot, last} : (struct pair){last, pivot};
    pairing->count = last / 2;
    for (int step = 1; step < pairing->count; step++)
        pairing->pairs[step] = (struct pair){(pivot - 1 + step) % circle + 1,
                                             (pivot - 1 - step + circle) % circle + 1};
}
