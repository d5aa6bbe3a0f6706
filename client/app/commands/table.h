/* The commands that can be typed. Each file has the rows of its own, and /help shows them in order.
 */
#pragma once

#include "client/app/commands/command.h"

/* Checked before the command's first step, which may count on it. */
enum need { NEEDS_NOTHING, NEEDS_SERVER, NEEDS_BOARD, NEEDS_STUDY, NEEDS_LOBBY, NEEDS_SEAT };

enum {
    ANSWERS_PROPOSAL = 1, /* a script may give it out of turn, when the user is asked */
    WHILE_WAITING = 2,    /* the same, while the lobby waits */
    FOR_PLAIN_MODE = 4,   /* the full screen's help leaves it out */
    OPEN_TO_GUESTS = 8,   /* it needs no file, program or other server: see config/guest.h */
};

struct command_row {
    const char *name;      /* NULL after the last row */
    const char *arguments; /* in brackets if optional */
    enum need need;
    command_step *run;
    const char *help; /* NULL for another spelling of a command */
    unsigned flags;
};

extern const struct command_row PLAY_COMMANDS[], BOARD_COMMANDS[], REVIEW_COMMANDS[],
    ANALYSE_COMMANDS[], STUDY_COMMANDS[], START_COMMANDS[], JOIN_COMMANDS[], OPPONENT_COMMANDS[],
    PEOPLE_COMMANDS[], TALK_COMMANDS[], ACCOUNT_COMMANDS[], ADMIN_COMMANDS[], COACH_COMMANDS[],
    LOOK_COMMANDS[], LEARN_COMMANDS[], SSH_COMMANDS[], TOURNAMENT_COMMANDS[];
