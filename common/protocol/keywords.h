/* The protocol's keywords, for both ends. The game's own, such as rules and endings, are in
 * common/game. */
#pragma once

#include <stdbool.h>

#include "common/game/rules.h"

enum lobby_state { LOBBY_WAITING, LOBBY_PLAYING, LOBBY_OVER, LOBBY_STATE_COUNT };
enum seat_kind { SEAT_EMPTY, SEAT_HUMAN, SEAT_AI, SEAT_KIND_COUNT };
enum proposal { PROPOSAL_DRAW, PROPOSAL_UNDO, PROPOSAL_REMATCH, PROPOSAL_COUNT };
enum bye_reason { BYE_REPLACED, BYE_KICKED, BYE_SLOW, BYE_SHUTDOWN, BYE_REASON_COUNT };

/* The command that answers a turn, and what a choice is about. */
enum answer { ANSWER_MOVE, ANSWER_CHOOSE, ANSWER_OFFER, ANSWER_COUNT };
enum topic { TOPIC_NONE, TOPIC_SWAP, TOPIC_COUNT_OF_OFFERS, TOPIC_FIFTH, TOPIC_COUNT };

extern const char *const LOBBY_STATE_NAMES[LOBBY_STATE_COUNT];
extern const char *const SEAT_KIND_NAMES[SEAT_KIND_COUNT];
extern const char *const PROPOSAL_NAMES[PROPOSAL_COUNT];
extern const char *const BYE_REASON_NAMES[BYE_REASON_COUNT];
extern const char *const ANSWER_NAMES[ANSWER_COUNT];
extern const char *const TOPIC_NAMES[TOPIC_COUNT];
extern const char *const WINNER_NAMES[MAX_PLAYERS + 1]; /* "none", then each seat or colour */

enum { UNKNOWN_KEYWORD = -1, LABEL_BYTES = 40 };

/* A keyword as it was read. A newer server may use one that we lack, so its spelling is kept for
 * the client to show. A writer sets only the index. */
struct keyword {
    int index; /* a value of its enum, or UNKNOWN_KEYWORD */
    char text[LABEL_BYTES];
};

static inline struct keyword keyword_of(int index)
{
    return (struct keyword){.index = index};
}

static inline bool keyword_is_known(const struct keyword *keyword)
{
    return keyword->index != UNKNOWN_KEYWORD;
}

/* Copies its text if it is unknown, and empties the label if not. */
void keyword_keep_unknown(char label[LABEL_BYTES], const struct keyword *keyword);

/* NULL is read as an unknown keyword with no text, and that is written as an absent key. */
struct keyword keyword_parse(const char *text, const char *const *names, int count);
