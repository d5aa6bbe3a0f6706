/* What an administrator can do, apart from bans. */
#include <inttypes.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/protocol/protocol.h"
#include "common/sys/now.h"
#include "common/text/text.h"
#include "server/command/password.h"
#include "server/command/reply.h"
#include "server/room/members.h"
#include "server/runtime/log.h"
#include "server/store/history.h"
#include "server/store/ratings.h"

enum { DAY_MINUTES = 24 * 60, MAX_RESET_MINUTES = 30 * DAY_MINUTES };

struct reset {
    struct command_job job;
    char name[NAME_BYTES];
    struct token code;
    int64_t until_unix_seconds;
};

static bool store_code(struct command_job *job, struct database *database)
{
    const struct reset *reset = (struct reset *)job;
    struct stored_player account;
    if (!players_find_account(database, reset->name, &account))
        return refuse(&job->problem, ERROR_NOT_FOUND, "%s is not an account", reset->name);
    players_set_code(database, account.id, reset->code.hash, reset->until_unix_seconds);
    return true;
}

static void finish_reset(struct command_job *job)
{
    const struct reset *reset = (struct reset *)job;
    log_info("%s got a code to reset %s's password", job->session->player->name, reset->name);
    session_ok_with(job->session, (struct ok_message){.code = reset->code.text});
}

static bool run_reset(const struct command_request *request)
{
    int minutes = DAY_MINUTES;
    if (!line_read_int(request->line, "minutes", 1, MAX_RESET_MINUTES, &minutes, request->problem))
        return false;
    if (config_names_admin(request->server->config, request->name) &&
        !connection_peer(request->session->connection)->is_loopback)
        return refuse(request->problem, ERROR_DENIED,
                      "an administrator's password can be reset only on the server's own machine");
    if (!password_check_secrecy(request))
        return false;
    struct reset *reset = memory_alloc(1, sizeof *reset);
    *reset = (struct reset){{.run = store_code, .finish = finish_reset},
                            .code = token_make(),
                            .until_unix_seconds = now_unix_seconds() + (int64_t)minutes * 60};
    snprintf(reset->name, NAME_BYTES, "%s", request->name);
    command_job_start(&reset->job, request->session, JOB_WRITES);
    return true;
}

const struct command COMMAND_RESET = {
    .verb = "RESET",
    .run = run_reset,
    .access = FOR_ADMINS,
    .words = {WORD_NAME},
    .keys = "minutes",
    .usage = "name [minutes=N]",
    .help = "Get a code with which someone can set a new password.",
};

struct voiding {
    struct command_job job;
    int64_t game;
    char admin[NAME_BYTES];
    enum rule rule;
    struct rating_change changes[2];
};

static bool void_game(struct command_job *job, struct database *database)
{
    struct voiding *voiding = (struct voiding *)job;
    if (!ratings_void(database, voiding->game, &voiding->rule, voiding->changes))
        return refuse(&job->problem, ERROR_NOT_FOUND,
                      "no change of rating is on record for game %" PRId64, voiding->game);
    history_mark_unrated(database, voiding->game);
    for (const struct rating_change *change = voiding->changes; change < voiding->changes + 2;
         change++) {
        struct stored_player account;
        struct rated_message row = {account.name, change->rating, change->change};
        if (players_find_by_id(database, change->player, &account))
            message_write(&job->lines,
                          &(struct message){MESSAGE_VOIDED, voiding->game, .rated = row});
    }
    return true;
}

static void tell_players(struct command_job *job)
{
    const struct voiding *voiding = (struct voiding *)job;
    log_info("%s voided game %" PRId64, voiding->admin, voiding->game);
    for (int i = 0; i < 2; i++) {
        const struct rating_change *change = &voiding->changes[i];
        struct player *player =
            player_by_id(&server_of(job->session)->sessions.players, change->player);
        if (!player)
            continue;
        members_set_rating(player, voiding->rule, change->rating);
        struct buffer news = {0};
        buffer_printf(&news, "game %" PRId64 " is void, and your %s rating is %d", voiding->game,
                      RULE_NAMES[voiding->rule], change->rating);
        session_send_event(player->session, &(struct message){MESSAGE_NOTICE, .text = news.bytes});
        buffer_free(&news);
    }
}

static void finish_voiding(struct command_job *job)
{
    reply_with_page(job->session, &job->lines, 0);
}

static bool run_void(const struct command_request *request)
{
    struct voiding *voiding = memory_alloc(1, sizeof *voiding);
    *voiding = (struct voiding){{.run = void_game, .apply = tell_players, .finish = finish_voiding},
                                .game = request->id};
    snprintf(voiding->admin, NAME_BYTES, "%s", request->player->name);
    command_job_start(&voiding->job, request->session, JOB_WRITES);
    return true;
}

const struct command COMMAND_VOID = {
    .verb = "VOID",
    .run = run_void,
    .access = FOR_ADMINS,
    .words = {WORD_ID},
    .keys = "",
    .usage = "game",
    .help = "Take back what a finished game did to the ratings.",
};

static bool run_announce(const struct command_request *request)
{
    const struct id_index *online = &request->server->sessions.online;
    if (text_count_characters(request->line->text) > MAX_CHAT_CHARACTERS)
        return refuse(request->problem, ERROR_TOO_LONG, "an announcement is at most %d characters",
                      MAX_CHAT_CHARACTERS);
    struct buffer notice = {0};
    message_write(&notice, &(struct message){MESSAGE_NOTICE, .text = request->line->text});
    for (int i = 0; i < online->count; i++)
        session_send(online->entries[i].item, &notice, URGENCY_BULK);
    buffer_free(&notice);
    log_info("%s announced: %s", request->player->name, request->line->text);
    session_ok(request->session);
    return true;
}

const struct command COMMAND_ANNOUNCE = {
    .verb = "ANNOUNCE",
    .run = run_announce,
    .access = FOR_ADMINS,
    .words = {WORD_TEXT},
    .keys = "",
    .usage = ":text",
    .help = "Tell everyone.",
};
