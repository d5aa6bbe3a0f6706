#include "client/app/commands/paged_list.h"

#include <inttypes.h>
#include <string.h>

static void add_more(struct page *page, const struct paged_list *list, const char *arguments,
                     int64_t next)
{
    const char *after = strstr(arguments, "after=");
    int length = (int)(after ? (size_t)(after - arguments) : strlen(arguments));
    struct buffer command = {0};
    buffer_printf(&command, "%s %.*s%safter=%" PRId64, list->command, length, arguments,
                  length > 0 && !after ? " " : "", next);
    page_add(page, command.bytes, "More");
    buffer_free(&command);
}

static bool starts_with_word(const char *arguments)
{
    return *arguments && arguments[strcspn(arguments, " =")] != '=';
}

static void add_emptiness(struct page *page, const struct paged_list *list, const char *arguments)
{
    if (list->row_kind != MESSAGE_PLAYED && list->row_kind != MESSAGE_RATING)
        page_add(page, NULL, "%s", list->if_empty);
    else if (starts_with_word(arguments))
        page_add(page, NULL, "%.*s has %s", (int)strcspn(arguments, " "), arguments,
                 list->if_empty);
    else
        page_add(page, NULL, "You have %s", list->if_empty);
}

bool paged_list_show(struct command *command, struct problem *problem)
{
    (void)problem;
    const struct paged_list *list = command->state;
    const char *arguments = command->arguments;
    int64_t next = command->reply->ok.next;
    struct page page = {0};
    buffer_add(&page.title, list->title);
    if (starts_with_word(arguments))
        buffer_printf(&page.title, ": %.*s", (int)strcspn(arguments, " "), arguments);
    for (const struct message *row; (row = reply_take_row(command->reply, list->row_kind));)
        if (!list->omits_user || strcmp(row->online.name, command->app->net.login.name) != 0)
            list->add_row(&page, row);
    if (page.count == 0)
        add_emptiness(&page, list, arguments);
    if (next)
        add_more(&page, list, arguments, next);
    if (list->add_ending)
        list->add_ending(&page, arguments);
    frontend_show_page(&command->app->frontend, &page);
    return true;
}

bool paged_list_request(struct command *command, const struct paged_list *list,
                        struct problem *problem)
{
    const char *arguments = command->arguments;
    *(struct paged_list *)command_keep(command, sizeof *list, NULL) = *list;
    return command_request(command, paged_list_show, problem, "%s %s%s", list->verb,
                           starts_with_word(arguments) ? list->key_of_word : "", arguments);
}
