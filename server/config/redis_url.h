/* Where Redis is, and how to get in. The forms are HOST[:PORT], /PATH,
 * redis://[[USER]:PASSWORD@]HOST[:PORT][/DB] and unix://[[USER]:PASSWORD@]/PATH[?db=DB]. */
#pragma once

#include "common/protocol/address.h"

enum { REDIS_PATH_BYTES = 108, REDIS_CREDENTIAL_BYTES = 513 };

struct redis_url {
    struct address address;
    char path[REDIS_PATH_BYTES]; /* of a Unix socket; if empty, the address counts */
    char user[REDIS_CREDENTIAL_BYTES];
    char password[REDIS_CREDENTIAL_BYTES];
    int database;
};

/* A refusal quotes none of the text, since any part of it may be a misplaced password. */
bool redis_url_parse(const char *text, struct redis_url *url, struct problem *problem);

/* Appends the address or the path alone. */
void redis_url_write_place(struct buffer *out, const struct redis_url *url);

/* Appends text that redis_url_parse has taken, with stars for its user and password. */
void redis_url_write_masked(struct buffer *out, const char *text);
