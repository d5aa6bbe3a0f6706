/* What a server lists: its public lobbies, the people on it, and the user's invitations. */
#pragma once

#include "common/protocol/message.h"
#include "common/text/name.h"

#define AI_NAME_PREFIX "ai-"

struct person {
    char name[NAME_BYTES];
    int rating; /* 0 for none */
    bool is_bot;
};

struct listed {
    int64_t id;
    enum lobby_state state;
    char unknown_state[LABEL_BYTES];
    struct settings settings; /* without moves */
    struct unknown_settings unknown_settings;
    struct person players[MAX_PLAYERS];
    int seated;
    bool is_reserved; /* its free seats are for invited players */
    bool is_deserted; /* it is running, and its players are all away */
    int ply;
    int watchers;
};

struct invitation {
    int64_t lobby;
    struct person from;
    struct announced_settings game;
};

struct person person_make(const char *name, int rating, bool is_bot);

struct listed listed_read(int64_t id, const struct lobby_message *told);

/* Whether anyone may sit down there. */
bool listed_is_open(const struct listed *listed);

/* How much a running game is worth watching, by its players' strength and its audience. It is
 * the measure of the server's LIST best=yes, for a list that keeps changing. */
int listed_interest(const struct listed *listed);

/* In how many settings it differs from that game. */
int listed_differences(const struct listed *listed, const struct settings *wanted);
