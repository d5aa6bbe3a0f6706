/* Finished games and ratings: questions for the database. */
#include <stdio.h>

#include "common/base/memory.h"
#include "server/command/errand.h"
#include "server/host/now.h"
#include "server/store/history.h"
#include "server/store/ratings.h"

struct question {
    struct errand errand;
    int64_t asker;
    int64_t subject;       /* NO_PLAYER if it has to be looked up... */
    char name[NAME_BYTES]; /* ...by this name */
    int64_t game;
    enum rule rule;
    int64_t after;
    int64_t next;
};

static void send_page(struct errand *errand)
{
    reply_with_page(errand->session, &errand->lines, ((struct question *)errand)->next);
}

static void send_text(struct errand *errand)
{
    session_answer_text(errand->session, buffer_text(&errand->lines));
    session_ok(errand->session);
}

static bool ask(const struct call *call, struct errand errand)
{
    struct question question = {errand, .asker = call->player->id, .game = call->id};
    int rule = RULE_FREESTYLE;
    if (!line_read_number(call->line, "after", 0, INT64_MAX / 2, &question.after, call->problem) ||
        !line_read_keyword(call->line, "rule", RULE_NAMES, RULE_COUNT, &rule, call->problem))
        return false;
    question.rule = (enum rule)rule;
    const struct player *subject =
        call->name ? player_by_name(call->hub, call->name) : call->player;
    if (subject)
        question.subject = subject->id;
    else
        snprintf(question.name, NAME_BYTES, "%s", call->name);
    errand_start(memory_copy(&question, 1, sizeof question), call->session, ERRAND_READS);
    return true;
}

static bool find_subject(struct question *question, struct database *database)
{
    struct stored_player account;
    if (question->subject != NO_PLAYER)
        return true;
    if (!players_find_account(database, question->name, &account))
        return refuse(&question->errand.problem, ERROR_NOT_FOUND,
                      "%s is neither an account nor a guest who is here", question->name);
    question->subject = account.id;
    return true;
}

static bool read_top(struct errand *errand, struct database *database)
{
    struct question *question = (struct question *)errand;
    question->next = ratings_write_page(database, question->rule, question->after,
                                        now_unix_seconds(), &errand->lines);
    return true;
}

static bool read_history(struct errand *errand, struct database *database)
{
    struct question *question = (struct question *)errand;
    if (!find_subject(question, database))
        return false;
    question->next =
        history_write_page(database, question->subject, question->asker,
                           question->after ? question->after : INT64_MAX, &errand->lines);
    return true;
}

static bool read_ratings(struct errand *errand, struct database *database)
{
    struct question *question = (struct question *)errand;
    if (!find_subject(question, database))
        return false;
    ratings_write_player(database, question->subject, now_unix_seconds(), &errand->lines);
    return true;
}

static bool read_game(struct errand *errand, struct database *database)
{
    const struct question *question = (struct question *)errand;
    return history_find_record(database, question->game, question->asker, &errand->lines,
                               &errand->problem);
}

bool command_top(const struct call *call)
{
    return ask(call, (struct errand){.run = read_top, .finish = send_page});
}

bool command_history(const struct call *call)
{
    return ask(call, (struct errand){.run = read_history, .finish = send_page});
}

bool command_ratings(const struct call *call)
{
    return ask(call, (struct errand){.run = read_ratings, .finish = send_page});
}

bool command_game(const struct call *call)
{
    return ask(call, (struct errand){.run = read_game, .finish = send_text});
}
