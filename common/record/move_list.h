/* Moves as people type them and PlayOK lists them: "h8i9", "H8, I9", "1. h8 i9 2. j10 white". */
#pragma once

#include "common/record/builder.h"

enum token_kind {
    TOKEN_END,
    TOKEN_MOVE,
    TOKEN_NUMBER,  /* of a move */
    TOKEN_CHOICE,  /* of a colour, in Swap2 */
    TOKEN_SKIP,    /* the turn that such a choice leaves empty */
    TOKEN_RESULT,  /* 1-0 */
    TOKEN_COMMENT, /* in braces, on one line */
    TOKEN_UNKNOWN,
};

struct token {
    enum token_kind kind;
    const char *start;
    const char *end;
    struct point at; /* MOVE */
    /* NUMBER: itself. CHOICE, and a MOVE that names one: the colour. RESULT: the winner, or
     * NO_WINNER_YET. */
    int value;
};

enum { NO_WINNER_YET = -1 };

/* The first token from `from` on that starts before `limit`. */
struct token move_list_token(const char *from, const char *limit);

struct move_list {
    struct builder *builder;
    bool is_copy;        /* the text is not in the builder's source */
    struct action offer; /* its fifth moves so far */
};

/* Begins the builder, with the opening that this text shows. */
struct move_list move_list_begin(struct builder *builder, const struct rules *rules,
                                 const char *start, const char *limit);
void move_list_add(struct move_list *list, const char *start, const char *limit);

/* Both at once. */
void move_list_play(struct builder *builder, const struct rules *rules, const char *start,
                    const char *limit);
