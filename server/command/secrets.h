/* Tokens, who may see a private lobby, and the limit on guessing at codes and passwords. */
#pragma once

#include "server/command/command.h"

enum { TOKEN_BYTES = 32 + 1, TOKEN_HASH_BYTES = 64 + 1 };

/* 128 random bits, in hex. Only its hash is stored. */
struct token {
    char text[TOKEN_BYTES];
    char hash[TOKEN_HASH_BYTES];
};

struct token token_make(void);

/* As a client gave it. Whatever cannot be a token has a hash that matches none. */
struct token token_read(const char *text);

/* A guess is paid for before it is tried, by the connection and by its address, so that none is
 * tried past the limit; a right one is then given back. */
bool guess_begin(struct session *session, struct problem *problem);
void guess_was_right(struct session *session);

/* The room that request->id names. A private one is only for its members, for those who have a
 * seat reserved there, and for whoever gives its code. */
struct room *request_find_visible_room(const struct command_request *request);
