/* A record as a reader builds it up, refereed as it goes. The first fault is kept and all later
 * calls do nothing, so that a reader simply goes on to the end of its game. */
#pragma once

#include "common/record/reader.h"
#include "common/text/source.h"

struct builder {
    struct source *source;
    const struct record_options *options;
    struct record *record;
    struct problem *problem;
    const char *place; /* in the source, for a fault's line number; the reader keeps it current */
    bool failed;

    bool is_own_format; /* see `violation` in struct record */
    bool is_by_seat;    /* names and the claim go by the first colours, not the last */
    bool lacks_rule;    /* these two: the file does not say, so a fault may be a wrong guess */
    bool lacks_size;
    bool has_claim;
    struct outcome claim; /* its winner is a colour */

    bool has_begun_play;
    struct points diagram[WHITE + 1]; /* by colour */
    int diagram_edits;
    int turn;
    int node;
};

__attribute__((format(printf, 2, 3))) void builder_fail(struct builder *builder, const char *format,
                                                        ...);

/* The options' rules, for two players. `rule` is taken unless they have one, and a side of 0 is
 * theirs. */
struct rules builder_rules(struct builder *builder, enum rule rule, int width, int height);

/* Comes before all that follows. */
void builder_begin(struct builder *builder, const struct rules *rules, enum opening opening);

/* These two make a diagram, before any action. NO_STONE takes a stone away. */
void builder_set_stone(struct builder *builder, struct point at, int color);
void builder_set_turn(struct builder *builder, int color);

/* The number that the next move has in messages, from 1. */
int builder_next_move(const struct builder *builder);

/* The action needs no seat, and a colour only if the file gives one. */
void builder_act(struct builder *builder, struct action action);
void builder_drop_out(struct builder *builder, int color);

/* These two take UTF-8. */
void builder_name(struct builder *builder, int color, const char *name);
void builder_comment(struct builder *builder, const char *text);

/* NO_STONE for a draw. */
void builder_claim(struct builder *builder, int winning_color, enum end_reason reason);

/* False, with the record freed, if there was a fault. */
bool builder_finish(struct builder *builder);
