/* One run of the client, whichever frontend it has: the link to a server, the model that its events
 * build, and which board the user is looking at.
 *
 * A function that returns false has left the reason in `problem`. */
#pragma once

#include "client/app/frontend.h"
#include "client/config/options.h"
#include "client/config/token_file.h"
#include "client/model/model.h"
#include "client/net/local_server.h"

enum { LIVE = -1, MAX_EXTRA_FDS = 2 };

enum presence { OFFLINE, ONLINE, RECONNECTING };
enum server_kind { SERVER_NONE, SERVER_PRIVATE, SERVER_HOSTED, SERVER_REMOTE };

struct net {
    enum server_kind kind;
    enum presence presence;
    struct endpoint endpoint;
    struct local_server local; /* PRIVATE and HOSTED */
    int hosting_lock;          /* HOSTED: a descriptor that keeps a second host out */
    char server_id[SERVER_ID_BYTES];

    struct link link;
    char greeter_id[SERVER_ID_BYTES]; /* from this link's WELCOME; empty until then */
    bool is_dismissed;                /* told not to come back */
    int64_t sent;                     /* commands on this link */
    int64_t answered;
    int64_t reply_due_ms; /* when a silent link is given up, or 0 */
    bool follows_list;

    int64_t lost_ms;
    int64_t retry_ms; /* when to try again; 0 during a try */
    int backoff_ms;
};

struct identity {
    char wanted[NAME_BYTES];
    char name[NAME_BYTES];
    bool is_account;
    struct token_file token;
    int profile_claim;
    struct buffer muted; /* names, each after a newline */
};

/* The reply to app_ask, until the next one. */
struct reply {
    int64_t awaited; /* which command's; 0 when none is */
    bool is_ok;
    struct buffer bytes;
    struct line line;
    struct buffer lines; /* the TEXT, ONLINE, RANKED, RATING and PLAYED lines that came first */
};

/* The board on show. With neither a lobby nor a record, it is the menu. */
struct view {
    int64_t lobby;
    struct lobby *record;      /* owned: a saved game, or a lobby that has closed */
    struct buffer record_text; /* what it was read from, if anything */
    int ply;                   /* or LIVE */
    int64_t serial;            /* changes whenever another board is shown */
};

/* The user's part in the turn at hand. */
struct play {
    struct buffer answer; /* sent or waiting for the link, and not yet replied to */
    int64_t answer_number;
    struct points offers;
    bool has_forced_move; /* played for the user, who may yet type it */
    struct point forced_move;
    int64_t forced_turn;
    int64_t hint_turn; /* asked for and not yet given, or 0 */
};

struct app {
    const struct options *options; /* the command line */
    struct frontend frontend;
    struct net net;
    struct identity identity;
    struct model model;
    struct reply reply;
    struct view view;
    struct play play;
    struct buffer invitation; /* what a friend should type to join the lobby on show */
    bool is_ascii;
    bool rings;
    bool is_quiet; /* a snapshot is not narrated */
    int signal_fd;
    int signal; /* the one that ended the app */
    bool is_done;
    bool has_failed; /* and `problem` says why */
    struct problem problem;
};

/* From here on the signals that end a program are held, and end the app instead. */
void app_init(struct app *app, const struct options *options);
void app_free(struct app *app);

/* Waits for the server, one of the caller's descriptors or the timeout, and deals with whatever
 * the server sent. Keeps the connection up. */
void app_wait(struct app *app, struct pollfd *extras, int count, int timeout_ms);

/* As app_wait, but it only moves lines. */
void app_pump(struct app *app, struct pollfd *extras, int count, int timeout_ms);

/* Sends a command and returns at once. A refusal will be shown to the user. */
__attribute__((format(printf, 2, 3))) bool app_send(struct app *app, const char *format, ...);

/* Sends a command and waits for `reply`. Any lobby may have changed or gone by then. */
__attribute__((format(printf, 2, 3))) bool app_ask(struct app *app, const char *format, ...);

/* Appends the TEXT lines of the last reply. */
void app_reply_text(const struct app *app, struct buffer *out);

__attribute__((format(printf, 3, 4))) void app_note(struct app *app, enum note_kind kind,
                                                    const char *format, ...);

/* Shows `problem` to the user, as a sentence. */
void app_complain(struct app *app);

__attribute__((format(printf, 2, 3))) bool app_confirm(struct app *app, const char *format, ...);

/* Ends the app, with `problem` as the reason. */
void app_give_up(struct app *app);

#define app_refuse(app, ...) refuse(&(app)->problem, ERROR_ILLEGAL, __VA_ARGS__)
