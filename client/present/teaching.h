/* What is said to someone who is learning: of a game's rules, and in a lesson or a puzzle. */
#pragma once

#include "client/model/exercise.h"
#include "client/present/page.h"

void teaching_explain_rules(struct page *page, const struct lobby *lobby);

void teaching_describe_puzzle(struct buffer *out, const struct exercise_message *told, int color);

/* Sets the exercise's reason, before the move is on the board. */
void teaching_explain_move(struct exercise *exercise, const struct lobby *lobby, struct point at);

/* Sets its remark, before the answer is. The last move is the user's, unless this is a hint. */
void teaching_explain_answer(struct exercise *exercise, const struct lobby *lobby,
                             const struct tried_message *told);

/* What came of the last move, and who is to move. */
void teaching_describe_state(struct buffer *out, const struct exercise *exercise,
                             const struct lobby *lobby);
