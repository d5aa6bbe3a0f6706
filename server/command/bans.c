/* How an administrator removes someone, keeps them out or silences them. */
#include "server/command/bans.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/protocol/protocol.h"
#include "common/sys/now.h"
#include "common/text/text.h"
#include "server/command/command_job.h"
#include "server/command/reply.h"
#include "server/runtime/log.h"

/* A ban for good is stored as the longest that there can be. */
enum { MAX_BAN_MINUTES = 100 * 366 * 24 * 60, MINUTE_SECONDS = 60 };

_Static_assert((int)BAN_ADDRESS_BYTES >= (int)PEER_ADDRESS_BYTES, "an address must fit");

static const char *const PARTICIPLES[BAN_KIND_COUNT] = {"banned", "silenced"};

/* Rounded up; 0 for good. */
static int64_t minutes_left(int64_t until_unix_seconds)
{
    int64_t minutes = (until_unix_seconds - now_unix_seconds() - 1) / MINUTE_SECONDS + 1;
    return minutes > MAX_BAN_MINUTES / 2 ? 0 : minutes;
}

/* "you are banned from this server for 5 minutes: rude". */
static bool refuse_until(const char *what, int64_t until_unix_seconds, const char *reason,
                         struct problem *problem)
{
    int64_t minutes = minutes_left(until_unix_seconds);
    struct buffer span = {0};
    if (minutes > 0)
        buffer_printf(&span, " for %" PRId64 " minute%s", minutes, minutes == 1 ? "" : "s");
    problem_describe(problem, ERROR_DENIED, "%s%s%s%s", what, buffer_text(&span),
                     *reason ? ": " : "", reason);
    buffer_free(&span);
    return false;
}

bool ban_refuse(const struct ban *ban, const char *name, struct problem *problem)
{
    return refuse_until(BANNED_SENTENCE, ban->until_unix_seconds,
                        name_equal(ban->name, name) ? ban->reason
                                                    : "guests from your address are kept out",
                        problem);
}

static bool refuse_as_silenced(int64_t until_unix_seconds, const char *reason,
                               struct problem *problem)
{
    return refuse_until("an administrator has silenced you", until_unix_seconds, reason, problem);
}

bool silence_check(const struct player *player, struct problem *problem)
{
    int64_t until = player->silence.until_unix_seconds;
    return until == 0 || until <= now_unix_seconds() || refuse_as_silenced(until, "", problem);
}

static const char *reason_of(const struct command_request *request)
{
    return request->line->text ? request->line->text : "";
}

static bool check_reason(const struct command_request *request)
{
    return text_count_characters(reason_of(request)) <= MAX_REASON_CHARACTERS ||
           refuse(request->problem, ERROR_TOO_LONG, "a reason is at most %d characters",
                  MAX_REASON_CHARACTERS);
}

static struct session *session_of(const struct server *server, const char *name)
{
    const struct player *player = player_by_name(&server->sessions.players, name);
    return player ? player->session : NULL;
}

static void notify(struct session *target, const struct problem *news)
{
    session_send_event(target, &(struct message){MESSAGE_NOTICE, .text = news->text});
}

static void kick(struct session *target)
{
    session_dismiss(target, &(struct message){MESSAGE_BYE, .bye_reason.index = BYE_KICKED});
}

static bool run_kick(const struct command_request *request)
{
    struct session *target = session_of(request->server, request->name);
    if (!check_reason(request))
        return false;
    if (!target)
        return refuse(request->problem, ERROR_NOT_FOUND, "%s is not connected", request->name);
    log_info("%s kicked %s", request->player->name, request->name);
    /* The reply goes first, in case administrators kick themselves. */
    session_ok(request->session);
    struct problem news;
    problem_describe(&news, ERROR_DENIED, "you are removed: %s", reason_of(request));
    if (*reason_of(request))
        notify(target, &news);
    kick(target);
    return true;
}

const struct command COMMAND_KICK = {
    .verb = "KICK",
    .run = run_kick,
    .access = FOR_ADMINS,
    .words = {WORD_NAME, WORD_OPTIONAL_TEXT},
    .keys = "",
    .usage = "name [:reason]",
    .help = "Close someone's connection.",
};

struct ban_job {
    struct command_job job;
    struct ban ban;
    char admin[NAME_BYTES];
    bool is_account; /* the banned name */
    bool is_here;
};

static struct ban_job *ban_job_new(const struct command_request *request, enum ban_kind kind,
                                   struct command_job steps)
{
    struct ban_job *job = memory_alloc(1, sizeof *job);
    job->job = steps;
    job->ban.kind = kind;
    snprintf(job->ban.name, NAME_BYTES, "%s", request->name);
    snprintf(job->admin, NAME_BYTES, "%s", request->player->name);
    return job;
}

static bool add_ban(struct command_job *base, struct database *database)
{
    struct ban_job *job = (struct ban_job *)base;
    job->is_account = players_find_account(database, job->ban.name, &(struct stored_player){0});
    bans_add(database, &job->ban, now_unix_seconds());
    return true;
}

/* For everyone who is under it: the one that it names, and guests who have come from there. */
static void move_silence(const struct server *server, int64_t id, int64_t until_unix_seconds)
{
    for (struct player *player = server->sessions.players.by_id; player;
         player = player->by_id.next)
        if (player->silence.id == id)
            player->silence.until_unix_seconds = until_unix_seconds;
}

static void apply_ban(struct command_job *base)
{
    const struct ban_job *job = (struct ban_job *)base;
    const struct ban *ban = &job->ban;
    const struct server *server = server_of(base->session);
    struct session *target = session_of(server, ban->name);
    struct problem news;
    log_info("%s %s %s %s", job->admin, PARTICIPLES[ban->kind], ban->name, ban->address);
    if (target && ban->kind == BAN_CHAT) {
        target->player->silence.id = ban->id;
        refuse_as_silenced(ban->until_unix_seconds, ban->reason, &news);
        notify(target, &news);
    } else if (target) {
        ban_refuse(ban, ban->name, &news);
        if (*ban->reason)
            notify(target, &news);
        kick(target);
    }
    move_silence(server, ban->id, ban->until_unix_seconds);
}

static void tell_what_was_banned(struct command_job *base)
{
    const struct ban_job *job = (struct ban_job *)base;
    const char *found = job->is_account ? "account" : job->is_here ? "guest" : "nobody";
    session_ok_with(
        base->session,
        (struct ok_message){.name = job->ban.name, .found = found, .address = job->ban.address});
}

static bool start_ban(const struct command_request *request, enum ban_kind kind)
{
    int minutes = MAX_BAN_MINUTES;
    if (!check_reason(request) ||
        !line_read_int(request->line, "minutes", 1, MAX_BAN_MINUTES, &minutes, request->problem))
        return false;
    if (config_names_admin(request->server->config, request->name))
        return refuse(request->problem, ERROR_DENIED, "an administrator cannot be %s",
                      PARTICIPLES[kind]);
    struct ban_job *job = ban_job_new(
        request, kind,
        (struct command_job){.run = add_ban, .apply = apply_ban, .finish = tell_what_was_banned});
    job->ban.until_unix_seconds = now_unix_seconds() + (int64_t)minutes * MINUTE_SECONDS;
    snprintf(job->ban.reason, sizeof job->ban.reason, "%s", reason_of(request));
    job->is_here = player_by_name(&request->server->sessions.players, request->name) != NULL;
    const struct session *target = session_of(request->server, request->name);
    const struct peer_address *peer = target ? connection_peer(target->connection) : NULL;
    /* Behind a proxy or an SSH tunnel, loopback is everyone. */
    if (peer && !peer->is_loopback)
        snprintf(job->ban.address, sizeof job->ban.address, "%s", peer->name);
    command_job_start(&job->job, request->session, JOB_WRITES);
    return true;
}

static bool run_ban(const struct command_request *request)
{
    return start_ban(request, BAN_ENTRY);
}

const struct command COMMAND_BAN = {
    .verb = "BAN",
    .run = run_ban,
    .access = FOR_ADMINS,
    .words = {WORD_NAME, WORD_OPTIONAL_TEXT},
    .keys = "minutes",
    .usage = "name [minutes=N] [:reason]",
    .help = "Keep someone out.",
};

static bool run_silence(const struct command_request *request)
{
    return start_ban(request, BAN_CHAT);
}

const struct command COMMAND_SILENCE = {
    .verb = "SILENCE",
    .run = run_silence,
    .access = FOR_ADMINS,
    .words = {WORD_NAME, WORD_OPTIONAL_TEXT},
    .keys = "minutes",
    .usage = "name [minutes=N] [:reason]",
    .help = "Stop someone chatting.",
};

static bool lift_ban(struct command_job *job, struct database *database)
{
    struct ban *ban = &((struct ban_job *)job)->ban;
    if (!bans_find(database, ban->kind, ban->name, "", now_unix_seconds(), ban))
        return refuse(&job->problem, ERROR_NOT_FOUND, "%s is not %s", ban->name,
                      PARTICIPLES[ban->kind]);
    bans_lift(database, ban->id);
    return true;
}

static void apply_lifting(struct command_job *base)
{
    const struct ban_job *job = (struct ban_job *)base;
    log_info("%s lifted the %s on %s", job->admin, job->ban.kind == BAN_CHAT ? "silence" : "ban",
             job->ban.name);
    move_silence(server_of(base->session), job->ban.id, 0);
}

static void finish_lifting(struct command_job *job)
{
    session_ok(job->session);
}

static bool start_lifting(const struct command_request *request, enum ban_kind kind)
{
    struct ban_job *job = ban_job_new(
        request, kind,
        (struct command_job){.run = lift_ban, .apply = apply_lifting, .finish = finish_lifting});
    command_job_start(&job->job, request->session, JOB_WRITES);
    return true;
}

static bool run_unban(const struct command_request *request)
{
    return start_lifting(request, BAN_ENTRY);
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

static bool run_unsilence(const struct command_request *request)
{
    return start_lifting(request, BAN_CHAT);
}

const struct command COMMAND_UNSILENCE = {
    .verb = "UNSILENCE",
    .run = run_unsilence,
    .access = FOR_ADMINS,
    .words = {WORD_NAME},
    .keys = "",
    .usage = "name",
    .help = "Let them chat again.",
};

struct list_job {
    struct command_job job;
    int64_t after;
    struct ban_page page;
};

static bool read_bans(struct command_job *base, struct database *database)
{
    struct list_job *job = (struct list_job *)base;
    bans_read_page(database, job->after, now_unix_seconds(), &job->page);
    return true;
}

static void send_bans(struct command_job *job)
{
    const struct ban_page *page = &((struct list_job *)job)->page;
    for (const struct ban *ban = page->rows; ban < page->rows + page->count; ban++) {
        struct banned_message row = {ban->name, BAN_KIND_NAMES[ban->kind], ban->address,
                                     minutes_left(ban->until_unix_seconds)};
        message_write(&job->lines,
                      &(struct message){MESSAGE_BANNED, .text = ban->reason, .banned = row});
    }
    reply_with_page(job->session, &job->lines, page->next);
}

static bool run_bans(const struct command_request *request)
{
    struct list_job job = {.job = {.run = read_bans, .finish = send_bans}};
    if (!line_read_number(request->line, "after", 0, INT64_MAX, &job.after, request->problem))
        return false;
    command_job_start(memory_copy(&job, 1, sizeof job), request->session, JOB_READS);
    return true;
}

const struct command COMMAND_BANS = {
    .verb = "BANS",
    .run = run_bans,
    .access = FOR_ADMINS,
    .keys = "after",
    .usage = "[after=N]",
    .help = "Show who is banned or silenced.",
};
