/* Coming and going. */
#include "server/command/login.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "common/sys/now.h"
#include "server/command/bans.h"
#include "server/room/members.h"
#include "server/session/expiry.h"
#include "server/store/ratings.h"

static bool refuse_taken(const char *name, struct problem *problem)
{
    return refuse(problem, ERROR_NAME_TAKEN, "someone else is using the name %s; choose another",
                  name);
}

static bool holds_name(const struct player *player)
{
    return player->session || player->tournaments > 0 || members_is_in_unfinished_lobby(player);
}

static bool check_name_is_free(const struct server *server, const char *name, int64_t for_player,
                               struct problem *problem)
{
    const struct player *holder = player_by_name(&server->sessions.players, name);
    return !holder || holder->id == for_player || !holds_name(holder) ||
           refuse_taken(name, problem);
}

void login_finish(struct command_job *job)
{
    const struct login *login = (struct login *)job;
    struct session *session = job->session;
    bool is_account = login->player.password_hash[0];
    /* Someone may have taken it while the database was busy. */
    if (!is_account && !check_name_is_free(server_of(session), login->player.name, login->player.id,
                                           &job->problem)) {
        session_refuse(session, &job->problem);
        return;
    }
    struct player *player = player_load(&server_of(session)->sessions.players, &login->player);
    player->silence.id = login->silence.id;
    player->silence.until_unix_seconds = login->silence.until_unix_seconds;
    memcpy(player->ratings, login->ratings, sizeof player->ratings);
    session_become(session, player);
    session_ok_with(session, (struct ok_message){.name = player->name,
                                                 .token = login->token.text,
                                                 .is_account = is_account});
    player_release(player);
}

struct login *login_new(const struct session *session, struct token token)
{
    struct login *login = memory_alloc(1, sizeof *login);
    login->job.finish = login_finish;
    login->token = token;
    snprintf(login->peer, sizeof login->peer, "%s", connection_peer(session->connection)->name);
    return login;
}

bool login_check_allowed(struct login *login, struct database *database)
{
    const struct stored_player *player = &login->player;
    struct problem *problem = &login->job.problem;
    bool is_account = player->password_hash[0];
    if (!is_account && players_find_account(database, player->name, &(struct stored_player){0}))
        return refuse(problem, ERROR_NAME_TAKEN,
                      "%s is an account: choose another name or, if it is yours, log in",
                      player->name);
    const char *address = is_account ? "" : login->peer;
    int64_t now = now_unix_seconds();
    struct ban ban;
    if (bans_find(database, BAN_ENTRY, player->name, address, now, &ban))
        return ban_refuse(&ban, player->name, problem);
    if (!bans_find(database, BAN_CHAT, player->name, address, now, &login->silence))
        login->silence = (struct ban){0};
    if (is_account)
        ratings_find_all(database, player->id, login->ratings);
    return true;
}

void login_store(struct login *login, struct database *database)
{
    players_add_token(database, login->player.id, login->token.hash);
    if (login->says_bot)
        players_mark_bot(database, login->player.id);
    login->player.is_bot |= login->says_bot;
}

static bool add_guest(struct command_job *job, struct database *database)
{
    struct login *login = (struct login *)job;
    if (!login_check_allowed(login, database))
        return false;
    login->player.id = players_add_guest(database, login->player.name, now_unix_seconds());
    login_store(login, database);
    return true;
}

static bool run_hello(const struct command_request *request)
{
    bool is_bot = false;
    if (!name_check_unreserved(request->name, request->problem) ||
        !line_read_flag(request->line, "bot", &is_bot, request->problem))
        return false;
    if (request->player)
        return refuse(request->problem, ERROR_DENIED, "you are already here as %s",
                      request->player->name);
    if (!check_name_is_free(request->server, request->name, NO_PLAYER, request->problem))
        return false;
    struct login *login = login_new(request->session, token_make());
    snprintf(login->player.name, NAME_BYTES, "%s", request->name);
    login->says_bot = is_bot;
    login->job.run = add_guest;
    command_job_start(&login->job, request->session, JOB_WRITES);
    return true;
}

const struct command COMMAND_HELLO = {
    .verb = "HELLO",
    .run = run_hello,
    .access = FOR_ANYONE,
    .words = {WORD_NAME},
    .keys = "bot",
    .usage = "name [bot=yes]",
    .help = "Enter as a guest.",
};

static bool find_by_token(struct command_job *job, struct database *database)
{
    struct login *login = (struct login *)job;
    if (!players_find_by_token(database, login->token.hash, &login->player))
        return refuse(&job->problem, ERROR_DENIED,
                      "that token is unknown or has expired; enter with HELLO or LOGIN");
    return login_check_allowed(login, database);
}

/* Stored apart from the login, so that a player can come back to a server whose disk is full. */
static void finish_resuming(struct command_job *job)
{
    expiry_note_seen(server_of(job->session)->expiry, ((struct login *)job)->player.id);
    login_finish(job);
}

static bool run_resume(const struct command_request *request)
{
    struct login *login = login_new(request->session, token_read(request->line->words[0]));
    login->job.run = find_by_token;
    login->job.finish = finish_resuming;
    command_job_start(&login->job, request->session, JOB_READS);
    return true;
}

const struct command COMMAND_RESUME = {
    .verb = "RESUME",
    .run = run_resume,
    .access = FOR_ANYONE,
    .words = {WORD_ANY},
    .keys = "",
    .usage = "token",
    .help = "Come back as the player that HELLO or LOGIN gave this token.",
};

static bool run_ping(const struct command_request *request)
{
    session_ok(request->session);
    return true;
}

const struct command COMMAND_PING = {
    .verb = "PING",
    .run = run_ping,
    .access = FOR_ANYONE,
    .keys = "",
    .usage = "",
    .help = "Get an OK.",
};

static bool run_quit(const struct command_request *request)
{
    session_dismiss(request->session, &(struct message){.kind = MESSAGE_OK});
    return true;
}

const struct command COMMAND_QUIT = {
    .verb = "QUIT",
    .run = run_quit,
    .access = FOR_ANYONE,
    .keys = "",
    .usage = "",
    .help = "Close the connection. That resigns nothing.",
};
