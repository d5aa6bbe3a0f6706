/* The commands. One table drives dispatch, HELP, and the test that the docs are complete. */
#pragma once

#include "server/command/server.h"

/* A command being carried out, with its words already read. */
struct command_request {
    struct server *server;
    struct session *session;
    struct player *player; /* NULL without a name */
    const struct line *line;
    struct problem *problem;

    int64_t id;           /* WORD_ID */
    const char *name;     /* WORD_NAME; NULL if it is optional and absent */
    struct action action; /* WORD_POINT, WORD_OPTION, WORD_POINTS */
    enum proposal what;   /* WORD_PROPOSAL */
};

/* True once it has replied, or has arranged to. False to be refused with request->problem. */
typedef bool command_handler(const struct command_request *request);

enum access { FOR_ANYONE, FOR_PLAYERS, FOR_ADMINS };

enum word {
    WORD_NONE,
    WORD_ID,
    WORD_NAME,
    WORD_OPTIONAL_NAME,
    WORD_POINT,
    WORD_OPTION,
    WORD_POINTS,
    WORD_PROPOSAL,
    WORD_ANY,
    WORD_OPTIONAL_ANY,
    WORD_TEXT, /* after a colon */
};

enum { COMMAND_MAX_WORDS = 2 };

struct command {
    const char *verb;
    command_handler *run;
    enum access access;
    enum word words[COMMAND_MAX_WORDS];
    const char *keys;
    const char *usage; /* what follows the verb */
    const char *help;
};

extern const struct command COMMANDS[];
extern const int COMMAND_COUNT;

/* In either case; NULL if there is none. */
const struct command *command_find(const char *verb);

/* login.c */
command_handler command_hello, command_resume, command_ping, command_quit;
/* accounts.c */
command_handler command_register, command_login, command_logout;
/* lobbies.c */
command_handler command_list, command_create, command_join, command_add_ai, command_watch,
    command_leave;
/* play.c */
command_handler command_answer_turn, command_resign, command_ask, command_decline, command_board,
    command_record;
/* chat.c */
command_handler command_say, command_mute, command_unmute, command_who;
/* analysis.c */
command_handler command_hint, command_review, command_cancel;
/* history.c */
command_handler command_top, command_history, command_ratings, command_game;
/* admin.c */
command_handler command_kick, command_ban, command_unban, command_announce;
/* help.c */
command_handler command_help;
