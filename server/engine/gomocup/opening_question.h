/* A manager's questions about an opening: Gomocup's SWAP2BOARD, and Yixin-Board's steps of Swap2
 * and Soosyrv. Each is turned into a game under that opening, which the engine then plays on. */
#pragma once

#include "common/base/buffer.h"
#include "common/protocol/points.h"
#include "server/engine/engine.h"

struct opening_question {
    const char *command;
    bool has_list; /* its stones follow it; else they are those of the last YXBOARD */
    enum opening opening;
    int stones;           /* how many stand before it, not counting offers */
    enum action_kind due; /* what it asks for first */
};

/* NULL if the line does not start with one. */
const struct opening_question *opening_question_find(const char *line);

/* Makes the game in which the question is due. `offers` is the number that follows the command, if
 * any. The game is to be freed even on failure. */
bool opening_question_set_up(const struct opening_question *question, const struct rules *rules,
                             const struct points *stones, int offers, struct game *game,
                             struct problem *problem);

/* Plays as far as the question asks, and appends the answer. */
void opening_question_answer(const struct opening_question *question, struct game *game,
                             struct search *search, struct skill skill, const struct limits *limits,
                             struct buffer *out);
