/* What an administrator can do. */
#include <stdio.h>

#include "common/base/memory.h"
#include "common/protocol/protocol.h"
#include "common/protocol/text.h"
#include "server/command/errand.h"
#include "server/host/log.h"
#include "server/host/now.h"
#include "server/store/bans.h"

enum { MAX_BAN_MINUTES = 100 * 366 * 24 * 60 };

struct ban {
    struct errand errand;
    char name[NAME_BYTES];
    char origin[ORIGIN_NAME_BYTES];
    int64_t until_unix_seconds;
};

static struct session *session_of(const struct hub *hub, const char *name)
{
    const struct player *player = player_by_name(hub, name);
    return player ? player->session : NULL;
}

/* The reply goes first, in case administrators kick themselves. */
static void reply_and_kick(struct session *admin, struct session *target)
{
    session_ok(admin);
    if (target)
        session_dismiss(target, "BYE reason=kicked\n");
}

bool command_kick(const struct call *call)
{
    struct session *target = session_of(call->hub, call->name);
    if (!target)
        return refuse(call->problem, ERROR_NOT_FOUND, "%s is not connected", call->name);
    log_info("%s kicked %s", call->player->name, call->name);
    reply_and_kick(call->session, target);
    return true;
}

static bool add_ban(struct errand *errand, struct database *database)
{
    const struct ban *ban = (struct ban *)errand;
    bans_add(database, ban->name, ban->origin, ban->until_unix_seconds);
    return true;
}

static void finish_ban(struct errand *errand)
{
    const struct ban *ban = (struct ban *)errand;
    log_info("%s banned %s %s", errand->session->player->name, ban->name, ban->origin);
    reply_and_kick(errand->session, session_of(errand->session->hub, ban->name));
}

static struct ban *ban_new(const struct call *call, struct errand errand)
{
    struct ban *ban = memory_alloc(1, sizeof *ban);
    ban->errand = errand;
    snprintf(ban->name, NAME_BYTES, "%s", call->name);
    return ban;
}

bool command_ban(const struct call *call)
{
    int minutes = MAX_BAN_MINUTES;
    if (!line_read_int(call->line, "minutes", 1, MAX_BAN_MINUTES, &minutes, call->problem))
        return false;
    if (config_names_admin(call->hub->config, call->name))
        return refuse(call->problem, ERROR_DENIED, "an administrator cannot be banned");
    struct ban *ban = ban_new(call, (struct errand){.run = add_ban, .finish = finish_ban});
    ban->until_unix_seconds = now_unix_seconds() + (int64_t)minutes * 60;
    const struct session *target = session_of(call->hub, call->name);
    const struct origin *origin = target ? connection_origin(target->connection) : NULL;
    /* Behind a proxy or an SSH tunnel, loopback is everyone. */
    if (origin && !origin->is_loopback)
        snprintf(ban->origin, sizeof ban->origin, "%s", origin->name);
    errand_start(&ban->errand, call->session, ERRAND_WRITES);
    return true;
}

static bool lift_ban(struct errand *errand, struct database *database)
{
    const char *name = ((struct ban *)errand)->name;
    return bans_lift(database, name) ||
           refuse(&errand->problem, ERROR_NOT_FOUND, "%s is not banned", name);
}

static void finish_unban(struct errand *errand)
{
    log_info("%s lifted the ban on %s", errand->session->player->name,
             ((struct ban *)errand)->name);
    session_ok(errand->session);
}

bool command_unban(const struct call *call)
{
    struct ban *ban = ban_new(call, (struct errand){.run = lift_ban, .finish = finish_unban});
    errand_start(&ban->errand, call->session, ERRAND_WRITES);
    return true;
}

bool command_announce(const struct call *call)
{
    const struct roster *online = &call->hub->online;
    if (text_count_characters(call->line->text) > MAX_CHAT_CHARACTERS)
        return refuse(call->problem, ERROR_TOO_LONG, "an announcement is at most %d characters",
                      MAX_CHAT_CHARACTERS);
    struct buffer notice = {0};
    buffer_printf(&notice, "NOTICE :%s\n", call->line->text);
    for (int i = 0; i < online->count; i++)
        session_send(online->entries[i].item, &notice, URGENCY_AUDIENCE);
    buffer_free(&notice);
    log_info("%s announced: %s", call->player->name, call->line->text);
    session_ok(call->session);
    return true;
}
