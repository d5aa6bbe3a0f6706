/* One thing that the user has asked for, while it is being done.
 *
 * A command is a chain of steps, and no step waits. One that needs the server or the user starts
 * that with a function below, names the step to follow, and returns. The command is over when a
 * step returns without having named another. Events go on between two steps, so each looks its
 * lobby up afresh. */
#pragma once

#include "client/app/app.h"

struct command;

/* False ends the command and shows the problem, unless its text is empty. */
typedef bool command_step(struct command *command, struct problem *problem);

struct command {
    struct app *app;
    char *arguments;        /* owned */
    struct options options; /* for those that take the command line's */
    struct reply *reply;    /* in the step that follows a request */
    struct buffer secret;   /* in the step that follows command_ask_secret; wiped at the end */
    void *state;            /* see command_keep */
    bool is_fatal;          /* its failure ends the program */

    /* A step may set this. If that step fails, or what it started is refused, declined or lost,
     * this one runs instead of the next, and finds the cause in its `problem`. */
    command_step *otherwise;

    /* What the board was when a yes or a no was asked for. A step sets the turn beforehand, if its
     * question is about that. */
    struct {
        bool is_asked;
        int64_t serial;
        enum lobby_state state;
        int64_t turn;
    } cause;

    command_step *step; /* the one to follow */
    void (*release_state)(void *state);
    struct command_queue *queue;
    bool has_begun;
    struct command *next;
};

/* Zeroed state that lasts as long as the command, in the place of any earlier. `release` frees what
 * it points to, and may be NULL. */
void *command_keep(struct command *command, size_t size, void (*release)(void *state));

void command_set_arguments(struct command *command, const char *arguments);

/* To hand to any function that takes a completion. */
struct completion command_await(struct command *command, command_step *next);

/* Goes on once the server has said OK. A macro, to keep net_request's check of the format. */
#define command_request(command, next, problem, ...)                                               \
    net_request(&(command)->app->net, command_await(command, next), problem, __VA_ARGS__)

/* Sends a request and does not wait. A refusal is shown when it comes. */
#define command_send(command, problem, ...)                                                        \
    net_request(&(command)->app->net, (struct completion){0}, problem, __VA_ARGS__)

/* These three go on after a yes, or some text. Anything else ends the command in silence. A
 * yes-or-no question goes, with its command, when the game on show begins, ends or gives way. */
__attribute__((format(printf, 3, 4))) bool
command_confirm(struct command *command, command_step *next, const char *format, ...);
bool command_ask_secret(struct command *command, command_step *next, const char *question);

/* Asks only if no arguments were typed. The answer then stands for them. */
bool command_need_arguments(struct command *command, command_step *next, const char *question,
                            struct problem *problem);

/* Whether the server has refused a verb or a key that it does not know. */
bool command_is_unknown(const struct problem *problem);

/* For `otherwise`: if so, makes the problem say that the server is too old to do that. It is false
 * in any case. */
bool command_blame_age(struct problem *problem, const char *to_do);

/* A step that does nothing. */
bool command_done(struct command *command, struct problem *problem);

/* Commands run one at a time, in the order in which they were given. Starts as {.app = app}. */
struct command_queue {
    struct app *app;
    struct command *first;
};

/* Nothing runs before command_queue_advance, which a frontend calls each time round its loop. */
void command_queue_add(struct command_queue *queue, command_step *first_step,
                       const char *arguments);
void command_queue_advance(struct command_queue *queue);

/* Whether the user has yet to see the result of something that they asked for. */
bool command_queue_is_busy(const struct command_queue *queue);

/* After app_wind_up. */
void command_queue_free(struct command_queue *queue);
