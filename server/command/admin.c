/* What an administrator can do. */
#include <stdio.h>

#include "common/base/memory.h"
#include "common/protocol/protocol.h"
#include "common/sys/now.h"
#include "common/text/text.h"
#include "server/command/command_job.h"
#include "server/runtime/log.h"
#include "server/store/bans.h"

enum { MAX_BAN_MINUTES = 100 * 366 * 24 * 60 };

struct ban {
    struct command_job job;
    char name[NAME_BYTES];
    char peer[PEER_ADDRESS_BYTES];
    int64_t until_unix_seconds;
};

static struct session *session_of(const struct server *server, const char *name)
{
    const struct player *player = player_by_name(&server->sessions.players, name);
    return player ? player->session : NULL;
}

/* The reply goes first, in case administrators kick themselves. */
static void reply_and_kick(struct session *admin, struct session *target)
{
    session_ok(admin);
    if (target)
        session_dismiss(target, &(struct message){MESSAGE_BYE, .bye_reason.index = BYE_KICKED});
}

static bool run_kick(const struct command_request *request)
{
    struct session *target = session_of(request->server, request->name);
    if (!target)
        return refuse(request->problem, ERROR_NOT_FOUND, "%s is not connected", request->name);
    log_info("%s kicked %s", request->player->name, request->name);
    reply_and_kick(request->session, target);
    return true;
}

const struct command COMMAND_KICK = {
    .verb = "KICK",
    .run = run_kick,
    .access = FOR_ADMINS,
    .words = {WORD_NAME},
    .keys = "",
    .usage = "name",
    .help = "Close someone's connection.",
};

static bool add_ban(struct command_job *job, struct database *database)
{
    const struct ban *ban = (struct ban *)job;
    bans_add(database, ban->name, ban->peer, ban->until_unix_seconds);
    return true;
}

static void finish_ban(struct command_job *job)
{
    const struct ban *ban = (struct ban *)job;
    log_info("%s banned %s %s", job->session->player->name, ban->name, ban->peer);
    reply_and_kick(job->session, session_of(server_of(job->session), ban->name));
}

static struct ban *ban_new(const struct command_request *request, struct command_job job)
{
    struct ban *ban = memory_alloc(1, sizeof *ban);
    ban->job = job;
    snprintf(ban->name, NAME_BYTES, "%s", request->name);
    return ban;
}

static bool run_ban(const struct command_request *request)
{
    int minutes = MAX_BAN_MINUTES;
    if (!line_read_int(request->line, "minutes", 1, MAX_BAN_MINUTES, &minutes, request->problem))
        return false;
    if (config_names_admin(request->server->config, request->name))
        return refuse(request->problem, ERROR_DENIED, "an administrator cannot be banned");
    struct ban *ban = ban_new(request, (struct command_job){.run = add_ban, .finish = finish_ban});
    ban->until_unix_seconds = now_unix_seconds() + (int64_t)minutes * 60;
    const struct session *target = session_of(request->server, request->name);
    const struct peer_address *peer = target ? connection_peer(target->connection) : NULL;
    /* Behind a proxy or an SSH tunnel, loopback is everyone. */
    if (peer && !peer->is_loopback)
        snprintf(ban->peer, sizeof ban->peer, "%s", peer->name);
    command_job_start(&ban->job, request->session, JOB_WRITES);
    return true;
}

const struct command COMMAND_BAN = {
    .verb = "BAN",
    .run = run_ban,
    .access = FOR_ADMINS,
    .words = {WORD_NAME},
    .keys = "minutes",
    .usage = "name [minutes=N]",
    .help = "Keep someone out.",
};

static bool lift_ban(struct command_job *job, struct database *database)
{
    const char *name = ((struct ban *)job)->name;
    return bans_lift(database, name) ||
           refuse(&job->problem, ERROR_NOT_FOUND, "%s is not banned", name);
}

static void finish_unban(struct command_job *job)
{
    log_info("%s lifted the ban on %s", job->session->player->name, ((struct ban *)job)->name);
    session_ok(job->session);
}

static bool run_unban(const struct command_request *request)
{
    struct ban *ban =
        ban_new(request, (struct command_job){.run = lift_ban, .finish = finish_unban});
    command_job_start(&ban->job, request->session, JOB_WRITES);
    return true;
}

const struct command COMMAND_UNBAN = {
    .verb = "UNBAN",
    .run = run_unban,
    .access = FOR_ADMINS,
    .words = {WORD_NAME},
    .keys = "",
    .usage = "name",
    .help = "Let them in again.",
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
