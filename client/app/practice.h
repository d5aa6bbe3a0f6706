/* The user's progress in lessons and puzzles. */
#pragma once

#include "client/app/view.h"

/* Takes the server's answer into the exercise on show, and notes the result. */
void practice_take_answer(struct view *view, const struct tried_message *told);

/* A game has ended. If the user played it, it is kept to be searched for a missed win. */
void practice_keep_game(const struct lobby *lobby);
