/* A game and what is known about it. docs/records.md describes the formats.
 *
 * To write a game that lives elsewhere:
 *
 *     struct record record = {.clock = clock, .rated = rated};
 *     game_copy(&record.game, game);
 *     record_set_player(&record, seat, name, symbol);
 *     record_set_date(&record, now_unix_seconds);
 *     record_write_text(&out, &record);
 *     record_free(&record);
 *
 * To step through one, game_copy() its game and game_rewind() the copy. */
#pragma once

#include "common/game/game.h"
#include "common/protocol/settings.h"
#include "common/text/name.h"

enum { RECORD_NAME_BYTES = 256, RECORD_DATE_BYTES = sizeof "2000-12-31" };

/* Clean text, empty where unknown. A name from another program's file may be any such text. */
struct record_player {
    char name[RECORD_NAME_BYTES];
    char symbol[SYMBOL_BYTES];
};

struct record_comment {
    int action_count;   /* how many actions come before it */
    struct buffer text; /* clean, on one line */
};

/* All but the game may be zero. */
struct record {
    struct game game;
    struct record_player players[MAX_PLAYERS + 1]; /* by seat */
    struct time_control clock;
    char date[RECORD_DATE_BYTES];
    bool rated;

    /* The rest is set by reading, which also gives colour 1 to seat 1, and so on. */

    /* The outcome is the file's word, and not on the board. If the file gives no reason, that is
     * END_NONE. */
    bool claimed;
    int setup_count; /* the first so many actions are a diagram's stones, in no real order */
    int setup_turn;  /* the colour to move after them; NO_STONE for black on an empty board */
    struct record_comment *comments; /* owned; in order */
    int comment_count;
    /* Our own format is read even where today's rules would have stopped the game, since it may
     * be older than they are. This then says where; otherwise its text is empty. */
    struct problem violation;
};

/* Harmless on a zeroed record. */
void record_free(struct record *record);

/* Either may be NULL. The name is cleaned and cut to fit; an unusable symbol is left out. */
void record_set_player(struct record *record, int seat, const char *name, const char *symbol);

/* The day in UTC. */
void record_set_date(struct record *record, int64_t unix_seconds);

/* Appends our own format, which holds any game. Every line is clean text, not empty, and ends in
 * a newline. Unless there are comments, none is longer than 1 KiB. */
void record_write_text(struct buffer *out, const struct record *record);

/* "black", "white", "color3" and so on. */
const char *record_color_name(int color);

/* The winner's colour, "draw", "open", or "none" for a game that was called off. */
const char *record_result_name(const struct record *record);

/* The first so many moves, or all if plies is negative, as CREATE's `moves` takes them. False if
 * there are fewer, or the colours do not take turns. *moves is taken to be uninitialised. */
bool record_moves(const struct record *record, int plies, struct points *moves,
                  struct problem *problem);
