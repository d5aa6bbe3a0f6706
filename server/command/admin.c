/* What an administrator can do, apart from bans. */
#include <stdio.h>

#include "common/base/memory.h"
#include "common/protocol/protocol.h"
#include "common/sys/now.h"
#include "common/text/text.h"
#include "server/command/password.h"
#include "server/runtime/log.h"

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
