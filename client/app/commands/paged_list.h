/* A list that the server gives a page at a time. */
#pragma once

#include "client/app/commands/command.h"

struct paged_list {
    const char *verb;
    const char *command;
    const char *title;
    const char *if_empty;    /* after "You have" or "NAME has", if it is someone's */
    const char *key_of_word; /* what a bare argument is sent as */
    enum message_kind row_kind;
    void (*add_row)(struct page *page, const struct message *row);
    void (*add_ending)(struct page *page, const char *arguments); /* or NULL */
    bool omits_user;                                              /* from a list of who is online */
};

/* Asks for the page that the command's arguments name, and shows it. */
bool paged_list_request(struct command *command, const struct paged_list *list,
                        struct problem *problem);

/* The step that follows paged_list_request. */
bool paged_list_show(struct command *command, struct problem *problem);
