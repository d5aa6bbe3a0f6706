/* Finished games and ratings: questions for the database. */
#include <stdio.h>

#include "common/base/memory.h"
#include "common/sys/now.h"
#include "server/command/command_job.h"
#include "server/command/reply.h"
#include "server/lobby/summary.h"
#include "server/store/history.h"
#include "server/store/ratings.h"

struct history_job {
    struct command_job job;
    int64_t asker;
    int64_t subject;       /* NO_PLAYER if it has to be looked up... */
    char name[NAME_BYTES]; /* ...by this name */
    int64_t game;
    enum rule rule;
    bool of_bots;
    int64_t after;
    union {
        struct history_page games;
        struct rating_page ratings;
    };
};

static void send_rating_page(struct command_job *job, enum message_kind kind)
{
    const struct history_job *query = (struct history_job *)job;
    for (int i = 0; i < query->ratings.count; i++) {
        const struct rating_row *row = &query->ratings.rows[i];
        struct rating_message rating = {.rank = query->after + i + 1,
                                        .name = row->name,
                                        .rule.known = row->rule,
                                        .rating = row->rating,
                                        .deviation = row->deviation,
                                        .games = row->games};
        message_write(&job->lines, &(struct message){kind, .rating = rating});
    }
    reply_with_page(job->session, &job->lines, query->ratings.next);
}

static void send_top(struct command_job *job)
{
    send_rating_page(job, MESSAGE_RANKED);
}

static void send_ratings(struct command_job *job)
{
    send_rating_page(job, MESSAGE_RATING);
}

static void send_history(struct command_job *job)
{
    struct history_page *page = &((struct history_job *)job)->games;
    for (int i = 0; i < page->count; i++) {
        struct history_row *row = &page->rows[i];
        struct message played = summary_read_played(row->summary);
        played.id = row->game;
        played.played.ended_unix_seconds = row->ended_unix_seconds;
        message_write(&job->lines, &played);
    }
    reply_with_page(job->session, &job->lines, page->next);
}

static void send_text(struct command_job *job)
{
    session_answer_text(job->session, buffer_text(&job->lines));
    session_ok(job->session);
}

static bool ask(const struct command_request *request, struct command_job job)
{
    struct history_job query = {job, .asker = request->player->id, .game = request->id};
    if (!line_read_number(request->line, "after", 0, INT64_MAX / 2, &query.after,
                          request->problem) ||
        !line_read_flag(request->line, "bots", &query.of_bots, request->problem) ||
        !settings_read_rule(request->line, &query.rule, request->problem))
        return false;
    const struct player *subject =
        request->name ? player_by_name(&request->server->sessions.players, request->name)
                      : request->player;
    if (subject)
        query.subject = subject->id;
    else
        snprintf(query.name, NAME_BYTES, "%s", request->name);
    command_job_start(memory_copy(&query, 1, sizeof query), request->session, JOB_READS);
    return true;
}

static bool find_subject(struct history_job *query, struct database *database)
{
    struct stored_player account;
    if (query->subject != NO_PLAYER)
        return true;
    if (!players_find_account(database, query->name, &account))
        return refuse(&query->job.problem, ERROR_NOT_FOUND,
                      "%s is neither an account nor a guest who is here", query->name);
    query->subject = account.id;
    return true;
}

static bool read_top(struct command_job *job, struct database *database)
{
    struct history_job *query = (struct history_job *)job;
    ratings_read_leaderboard(database, query->rule, query->of_bots, query->after,
                             now_unix_seconds(), &query->ratings);
    return true;
}

static bool read_history(struct command_job *job, struct database *database)
{
    struct history_job *query = (struct history_job *)job;
    if (!find_subject(query, database))
        return false;
    history_read_page(database, query->subject, query->asker,
                      query->after ? query->after : INT64_MAX, &query->games);
    return true;
}

static bool read_ratings(struct command_job *job, struct database *database)
{
    struct history_job *query = (struct history_job *)job;
    if (!find_subject(query, database))
        return false;
    ratings_read_player(database, query->subject, now_unix_seconds(), &query->ratings);
    return true;
}

static bool read_game(struct command_job *job, struct database *database)
{
    const struct history_job *query = (struct history_job *)job;
    return history_find_record(database, query->game, query->asker, &job->lines, &job->problem);
}

static bool run_top(const struct command_request *request)
{
    return ask(request, (struct command_job){.run = read_top, .finish = send_top});
}

const struct command COMMAND_TOP = {
    .verb = "TOP",
    .run = run_top,
    .access = FOR_PLAYERS,
    .keys = "rule variant bots after",
    .usage = "[rule=RULE] [bots=yes] [after=N]",
    .help = "Show the people's leaderboard, or the bots'.",
};

static bool run_history(const struct command_request *request)
{
    return ask(request, (struct command_job){.run = read_history, .finish = send_history});
}

const struct command COMMAND_HISTORY = {
    .verb = "HISTORY",
    .run = run_history,
    .access = FOR_PLAYERS,
    .words = {WORD_OPTIONAL_NAME},
    .keys = "after",
    .usage = "[name] [after=N]",
    .help = "Show someone's past games.",
};

static bool run_ratings(const struct command_request *request)
{
    return ask(request, (struct command_job){.run = read_ratings, .finish = send_ratings});
}

const struct command COMMAND_RATINGS = {
    .verb = "RATINGS",
    .run = run_ratings,
    .access = FOR_PLAYERS,
    .words = {WORD_OPTIONAL_NAME},
    .keys = "",
    .usage = "[name]",
    .help = "Show an account's ratings.",
};

static bool run_game(const struct command_request *request)
{
    return ask(request, (struct command_job){.run = read_game, .finish = send_text});
}

const struct command COMMAND_GAME = {
    .verb = "GAME",
    .run = run_game,
    .access = FOR_PLAYERS,
    .words = {WORD_ID},
    .keys = "",
    .usage = "game",
    .help = "Show a past game's record.",
};
