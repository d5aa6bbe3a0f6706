/* A game, its variations, and what is known about it. docs/records.md describes the formats.
 *
 * To write a game that lives elsewhere:
 *
 *     struct record record;
 *     record_init(&record, game);
 *     record_set_player(&record, seat, name, symbol);
 *     record_set_date(&record, now_unix_seconds);
 *     record_write_text(&out, &record);
 *     record_free(&record); */
#pragma once

#include "common/protocol/settings.h"
#include "common/record/tree.h"
#include "common/text/name.h"

enum {
    RECORD_NAME_BYTES = 256,
    RECORD_DATE_BYTES = sizeof "2000-12-31",
    RECORD_MAX_ACTIONS = 30000, /* in a line: the largest board, with a pass after each stone */
    RECORD_MAX_NODES = 5000000,
    RECORD_UNKEPT_BYTES = 64,
};

/* Clean text, empty where unknown. A name from another program's file may be any such text. */
struct record_player {
    char name[RECORD_NAME_BYTES];
    char symbol[SYMBOL_BYTES];
};

struct record {
    struct tree tree;
    struct game game; /* at the end of the main line; record_refresh keeps it so */
    struct record_player players[MAX_PLAYERS + 1]; /* by seat; reading gives colour 1 to seat 1 */
    struct time_control clock;
    char date[RECORD_DATE_BYTES];
    char event[RECORD_NAME_BYTES];
    char round[RECORD_NAME_BYTES];
    bool rated;
    char unkept[RECORD_UNKEPT_BYTES]; /* the file's SGF properties that have no place here */

    /* A result that need not be on the board, such as a resignation. It may lack a reason. */
    bool has_claim;
    struct outcome claim;
    bool claimed; /* the board shows no result, so the game's outcome is that claim */

    /* Where the main line goes wrong; its text is empty if nowhere. Our own format is RECORD_READ
     * even where today's rules would have stopped the game, since it may be older than they are. */
    struct problem violation;
    bool is_cut_short; /* the main line stops there, and the file's went on */
};

/* A record of a copy of the game. *record and *copy are taken to be uninitialised. */
void record_init(struct record *record, const struct game *game);
void record_copy(struct record *copy, const struct record *record);

/* Harmless on a zeroed record. */
void record_free(struct record *record);

/* The game at a node, with the outcome that its board shows. *game is taken to be uninitialised. */
void record_game_at(const struct record *record, int node, struct game *game);

/* The node that the action leads to, which is added if it is new and the referee allows it; or
 * else NO_NODE. */
int record_play(struct record *record, int node, struct action action, struct problem *problem);

/* Plays an action of a record without asking the referee whether it is allowed. */
void record_apply(struct game *game, struct action action);

/* Call it after tree_add, tree_promote, tree_make_main or tree_delete. */
void record_refresh(struct record *record);

/* Either may be NULL. The name is cleaned and cut to fit; an unusable symbol is left out. */
void record_set_player(struct record *record, int seat, const char *name, const char *symbol);

/* Either may be NULL. They are cleaned and cut to fit. */
void record_set_event(struct record *record, const char *event, const char *round);

/* The day in UTC. */
void record_set_date(struct record *record, int64_t unix_seconds);

/* Appends our own format, which holds any game. Every line is clean text, not empty, and ends in
 * a newline. Unless there are comments, none is longer than 1 KiB. */
void record_write_text(struct buffer *out, const struct record *record);

/* Whether that takes the format's second version, which the first release cannot read. */
bool record_needs_tree_text(const struct record *record);

/* "black", "white", "color3" and so on. */
const char *record_color_name(int color);

/* The winner's colour, "draw", "open", or "none" for a game that was called off. */
const char *record_result_name(const struct record *record);

/* The first so many moves, or all if plies is negative, as CREATE's `moves` takes them. False if
 * there are fewer, as of a game that is cut short, or the colours do not take turns. *moves is
 * taken to be uninitialised. */
bool record_moves(const struct record *record, int plies, struct points *moves,
                  struct problem *problem);
