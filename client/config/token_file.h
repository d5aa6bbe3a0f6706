/* The token that makes us one player on one server, in a file of mode 0600. The file is locked
 * while it is held, so a second client of the same user becomes somebody else.
 * Where no file can be made, the token lasts as long as the process. A zeroed one is not held. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

enum { TOKEN_BYTES = 257, TOKEN_ORIGIN_BYTES = 301 };

struct token_file {
    FILE *file;
    char token[TOKEN_BYTES];         /* empty if there is none yet */
    char origin[TOKEN_ORIGIN_BYTES]; /* the address that it was last used at */
};

/* False if another client holds it. The id and the name must be checked, to be safe in a path. */
bool token_file_hold(struct token_file *held, const char *server_id, const char *name);

void token_file_write(struct token_file *held, const char *token, const char *origin);

void token_file_release(struct token_file *held);
