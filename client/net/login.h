/* Who the user is on a server: a guest, with a token kept on disk, or an account. */
#pragma once

#include "client/config/token_file.h"
#include "client/net/connector.h"
#include "client/net/requests.h"
#include "common/text/name.h"

struct login_handler {
    void *context;

    /* Puts a yes-or-no question, to be answered with login_trust. False if nobody can be asked. */
    bool (*ask_trust)(void *context, const char *question);
};

/* A program is marked as one, keeps to its name, and has nobody to ask for a password. */
struct bot_login {
    bool is_set;
    const char *password; /* lent; NULL for a guest */
    bool allows_cleartext;
};

/* Starts zeroed, but for the first three. */
struct login {
    struct requests *requests;
    const struct connector *connector;
    struct login_handler handler;

    char wanted[NAME_BYTES];
    struct bot_login bot;
    char name[NAME_BYTES]; /* empty while the user is on no server */
    bool is_account;
    bool is_renamed; /* the last login found the wanted name taken */
    struct token_file token;
    struct buffer muted; /* names, each after a newline */

    struct {
        struct completion done;
        char name[NAME_BYTES];
        int number; /* as in login_numbered_name */
        bool may_ask;
    } attempt;
};

/* As the wanted name, by its token if there is one. If that is taken, as name-2 and so on. */
bool login_begin(struct login *login, struct completion done, struct problem *problem);

/* As the same player on a new link or, if the server has forgotten them, as login_begin. */
bool login_resume(struct login *login, struct completion done, struct problem *problem);

/* With a code, which may be NULL, the password is a new one for that account. */
bool login_with_password(struct login *login, const char *name, const char *code,
                         const char *password, struct completion done, struct problem *problem);

/* False, unless that is allowed, if a password could be read on its way. */
bool login_check_secrecy(const struct login *login, bool allows_cleartext, struct problem *problem);

void login_trust(struct login *login, bool is_trusted);

/* The server forgets with each link who is muted, so the client remembers. */
void login_set_muted(struct login *login, const char *name, bool is_muted);
void login_mute_again(struct login *login);

/* On leaving the server. The wanted name stays. */
void login_forget(struct login *login);

/* "ann" for number 1, then "ann-2", cut to fit. */
void login_numbered_name(char *name, const char *base, int number);
