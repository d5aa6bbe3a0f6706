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
    int value;       /* NUMBER: itself; CHOICE: the colour; RESULT: the winner, or NO_WINNER_YET */
};

enum { NO_WINNER_YET = -1 };

/* The first token from `from` on that starts before `limit`. */
struct token move_list_token(const char *from, const char *limit);

/* Begins the builder and plays the list into it. */
void move_list_play(struct builder *builder, const struct rules *rules, const char *start,
                    const char *limit);
