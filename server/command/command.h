/* What a command is. Each is defined beside its handler, and listed in table.c. */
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
    WORD_OPTIONAL_TEXT,
};

enum { COMMAND_MAX_WORDS = 3 };

struct command {
    const char *verb;
    command_handler *run;
    enum access access;
    enum word words[COMMAND_MAX_WORDS];
    const char *keys;  /* NULL if the handler checks them */
    const char *usage; /* what follows the verb */
    const char *help;
};
