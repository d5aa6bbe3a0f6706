/* One game out of a file that may have many. */
#pragma once

#include "common/record/reader.h"

/* As a game's number: the first, since the user has not chosen. */
enum { GAME_UNCHOSEN = 0 };

/* What to tell the user, whether or not the game could be read. It starts zeroed. */
struct record_report {
    struct buffer notes; /* a sentence a line */
    int game_count;      /* these two: only after GAME_UNCHOSEN */
    struct buffer games; /* as record_pick_describe has them */
};

void record_report_free(struct record_report *report);

/* Reads the game of that number, from 1, and closes the reader. A game that goes wrong is read as
 * far as it can be; see its `violation`. *record is taken to be uninitialised. */
bool record_pick(struct record_reader *reader, int number, struct record *record,
                 struct record_report *report, struct problem *problem);

/* Appends a line by which to know the game. Without a record, it says why there is none. */
void record_pick_describe(struct buffer *out, int number, const struct record *record,
                          const struct problem *problem);
