#include "server/command/table.h"

#include <strings.h>

#include "common/base/memory.h"

/* accounts.c */
extern const struct command COMMAND_REGISTER, COMMAND_LOGIN, COMMAND_LOGOUT, COMMAND_VERIFY,
    COMMAND_PASSWORD, COMMAND_UNREGISTER;
/* admin.c */
extern const struct command COMMAND_RESET, COMMAND_VOID, COMMAND_ANNOUNCE;
/* analysis.c */
extern const struct command COMMAND_HINT, COMMAND_REVIEW, COMMAND_ANALYSE, COMMAND_CANCEL,
    COMMAND_BAR;
/* bans.c */
extern const struct command COMMAND_KICK, COMMAND_BAN, COMMAND_UNBAN, COMMAND_SILENCE,
    COMMAND_UNSILENCE, COMMAND_BANS;
/* chat.c */
extern const struct command COMMAND_SAY, COMMAND_TELL, COMMAND_MUTE, COMMAND_UNMUTE, COMMAND_WHO;
/* coach.c */
extern const struct command COMMAND_THREATS;
/* create.c */
extern const struct command COMMAND_CREATE;
/* exercises.c */
extern const struct command COMMAND_LESSON, COMMAND_PUZZLE, COMMAND_TRY, COMMAND_MISSED;
/* history.c */
extern const struct command COMMAND_TOP, COMMAND_RATINGS, COMMAND_HISTORY, COMMAND_GAME;
/* lobbies.c */
extern const struct command COMMAND_LIST, COMMAND_JOIN, COMMAND_ADDAI, COMMAND_WATCH, COMMAND_LEAVE;
/* login.c */
extern const struct command COMMAND_HELLO, COMMAND_RESUME, COMMAND_PING, COMMAND_QUIT;
/* play.c */
extern const struct command COMMAND_MOVE, COMMAND_CHOOSE, COMMAND_OFFER, COMMAND_BOARD,
    COMMAND_RESIGN, COMMAND_ABORT, COMMAND_ASK, COMMAND_DECLINE, COMMAND_RECORD;
/* seek.c */
extern const struct command COMMAND_SEEK;
/* tournament.c */
extern const struct command COMMAND_TOURNAMENT;
/* below */
extern const struct command COMMAND_HELP;

/* In the order in which HELP shows them. */
const struct command *const COMMANDS[] = {
    &COMMAND_HELLO,   &COMMAND_LIST,       &COMMAND_SEEK,     &COMMAND_CREATE,     &COMMAND_JOIN,
    &COMMAND_ADDAI,   &COMMAND_WATCH,      &COMMAND_LEAVE,    &COMMAND_MOVE,       &COMMAND_CHOOSE,
    &COMMAND_OFFER,   &COMMAND_BOARD,      &COMMAND_RESIGN,   &COMMAND_ABORT,      &COMMAND_ASK,
    &COMMAND_DECLINE, &COMMAND_HINT,       &COMMAND_THREATS,  &COMMAND_RECORD,     &COMMAND_SAY,
    &COMMAND_TELL,    &COMMAND_MUTE,       &COMMAND_UNMUTE,   &COMMAND_WHO,        &COMMAND_TOP,
    &COMMAND_RATINGS, &COMMAND_HISTORY,    &COMMAND_GAME,     &COMMAND_REVIEW,     &COMMAND_ANALYSE,
    &COMMAND_BAR,     &COMMAND_CANCEL,     &COMMAND_LESSON,   &COMMAND_PUZZLE,     &COMMAND_TRY,
    &COMMAND_MISSED,  &COMMAND_TOURNAMENT, &COMMAND_RESUME,   &COMMAND_REGISTER,   &COMMAND_LOGIN,
    &COMMAND_LOGOUT,  &COMMAND_VERIFY,     &COMMAND_PASSWORD, &COMMAND_UNREGISTER, &COMMAND_KICK,
    &COMMAND_BAN,     &COMMAND_UNBAN,      &COMMAND_SILENCE,  &COMMAND_UNSILENCE,  &COMMAND_BANS,
    &COMMAND_RESET,   &COMMAND_VOID,       &COMMAND_ANNOUNCE, &COMMAND_HELP,       &COMMAND_PING,
    &COMMAND_QUIT,
};

const int COMMAND_COUNT = COUNT_OF(COMMANDS);

const struct command *command_find(const char *verb)
{
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (strcasecmp(COMMANDS[i]->verb, verb) == 0)
            return COMMANDS[i];
    return NULL;
}

static const char FIRST_STEPS[] =
    "To play the AI, type these, with the lobby number that CREATE gives you:\n"
    "  HELLO yourname\n"
    "  CREATE first=1\n"
    "  ADDAI 1\n"
    "  MOVE 1 h8\n"
    "  BOARD 1\n"
    "To play a person, SEEK, or LIST the lobbies and JOIN one. All the commands:\n";

static bool run_help(const struct command_request *request)
{
    const char *verb = request->line->words[0];
    const struct command *command = verb ? command_find(verb) : NULL;
    if (verb && !command)
        return refuse(request->problem, ERROR_UNKNOWN_COMMAND,
                      "HELP lists the commands; there is no %s", verb);
    struct buffer text = {0};
    if (command) {
        buffer_printf(&text, "%s %s\n  %s\n", command->verb, command->usage, command->help);
    } else {
        buffer_add(&text, FIRST_STEPS);
        for (int i = 0; i < COMMAND_COUNT; i++)
            buffer_printf(&text, "  %-10s %s\n", COMMANDS[i]->verb, COMMANDS[i]->help);
    }
    session_answer_text(request->session, text.bytes);
    buffer_free(&text);
    session_ok(request->session);
    return true;
}

const struct command COMMAND_HELP = {
    .verb = "HELP",
    .run = run_help,
    .access = FOR_ANYONE,
    .words = {WORD_OPTIONAL_ANY},
    .keys = "",
    .usage = "[verb]",
    .help = "Show this, or how to write one command.",
};
