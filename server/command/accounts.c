/* Accounts: making one, entering it, changing its password and deleting it. */
#include <inttypes.h>

#include "common/sys/now.h"
#include "server/command/bans.h"
#include "server/command/eraser.h"
#include "server/command/password.h"
#include "server/runtime/log.h"
#include "server/store/erasures.h"

enum { VERIFIED_SECONDS = 10 * 60 };

static bool store_account(struct command_job *job, struct database *database)
{
    const struct stored_player *player = &((struct login *)job)->player;
    return players_register(database, player->id, player->password_hash) ||
           refuse(&job->problem, ERROR_NAME_TAKEN, "there is already an account of that name");
}

static void finish_registering(struct command_job *job)
{
    job->session->player->is_account = true;
    session_ok(job->session);
}

static bool run_register(const struct command_request *request)
{
    static const struct password_steps STEPS = {
        .is_new = true, .run = store_account, .finish = finish_registering};
    if (!password_check(request))
        return false;
    if (request->player->is_account)
        return refuse(request->problem, ERROR_DENIED, "%s is already an account",
                      request->player->name);
    /* Or whoever registered it first would be the administrator. */
    if (config_names_admin(request->server->config, request->player->name) &&
        !connection_peer(request->session->connection)->is_loopback)
        return refuse(request->problem, ERROR_DENIED,
                      "this name can be registered only on the server's own machine");
    /* An account would be free of the silence on its address. */
    return silence_check(request->player, request->problem) && password_start(request, &STEPS);
}

const struct command COMMAND_REGISTER = {
    .verb = "REGISTER",
    .run = run_register,
    .access = FOR_PLAYERS,
    .words = {WORD_TEXT},
    .keys = "",
    .usage = ":password",
    .help = "Keep your name as an account.",
};

static bool find_account(struct login *login, struct database *database)
{
    login->job.problem = WRONG_PASSWORD;
    return players_find_account(database, login->player.name, &login->player);
}

/* The password may have been changed, or the account deleted, while it was being checked. */
static bool check_still_allowed(struct login *login, struct database *database)
{
    struct stored_player now;
    login->job.problem = WRONG_PASSWORD;
    return players_find_by_id(database, login->player.id, &now) &&
           strcmp(now.password_hash, login->player.password_hash) == 0 &&
           login_check_allowed(login, database);
}

static bool add_token(struct command_job *job, struct database *database)
{
    struct login *login = (struct login *)job;
    if (!check_still_allowed(login, database))
        return false;
    login_store(login, database);
    return true;
}

static bool run_login(const struct command_request *request)
{
    static const struct password_steps STEPS = {find_account, .run = add_token,
                                                .finish = login_finish};
    return line_read_flag(request->line, "bot", &(bool){false}, request->problem) &&
           password_check(request) && password_start(request, &STEPS);
}

const struct command COMMAND_LOGIN = {
    .verb = "LOGIN",
    .run = run_login,
    .access = FOR_ANYONE,
    .words = {WORD_NAME, WORD_TEXT},
    .keys = "bot",
    .usage = "name [bot=yes] :password",
    .help = "Enter as an account.",
};

static bool check_is_account(const struct command_request *request)
{
    return request->player->is_account ||
           refuse(request->problem, ERROR_DENIED, "you are a guest, with no account");
}

static bool add_code(struct command_job *job, struct database *database)
{
    struct login *login = (struct login *)job;
    if (!check_still_allowed(login, database))
        return false;
    players_set_code(database, login->player.id, login->token.hash,
                     now_unix_seconds() + VERIFIED_SECONDS);
    return true;
}

static void reply_with_code(struct command_job *job)
{
    session_ok_with(job->session, (struct ok_message){.code = ((struct login *)job)->token.text});
}

static bool run_verify(const struct command_request *request)
{
    static const struct password_steps STEPS = {find_account, .run = add_code,
                                                .finish = reply_with_code};
    return password_check(request) && check_is_account(request) && password_start(request, &STEPS);
}

const struct command COMMAND_VERIFY = {
    .verb = "VERIFY",
    .run = run_verify,
    .access = FOR_PLAYERS,
    .words = {WORD_TEXT},
    .keys = "",
    .usage = ":password",
    .help = "Give your password, and get a code for changing it.",
};

static bool check_code(struct login *login, struct database *database)
{
    return players_has_code(database, login->player.id, login->code.hash, now_unix_seconds()) ||
           refuse(&login->job.problem, ERROR_DENIED,
                  "wrong name or code, or the code is used or has expired");
}

static bool find_by_code(struct login *login, struct database *database)
{
    players_find_account(database, login->player.name, &login->player);
    return check_code(login, database);
}

static bool change_password(struct command_job *job, struct database *database)
{
    struct login *login = (struct login *)job;
    if (!check_code(login, database) || !login_check_allowed(login, database))
        return false;
    players_change_password(database, login->player.id, login->player.password_hash);
    players_add_token(database, login->player.id, login->token.hash);
    return true;
}

static void end_other_session(const struct command_job *job)
{
    int64_t id = ((const struct login *)job)->player.id;
    const struct player *player = player_by_id(&server_of(job->session)->sessions.players, id);
    if (player && player->session && player->session != job->session)
        session_dismiss(player->session,
                        &(struct message){MESSAGE_BYE, .bye_reason.index = BYE_REPLACED});
}

static void apply_new_password(struct command_job *job)
{
    log_info("%s has a new password", ((struct login *)job)->player.name);
    end_other_session(job);
}

static bool run_password(const struct command_request *request)
{
    static const struct password_steps STEPS = {find_by_code, .is_new = true,
                                                .run = change_password, .apply = apply_new_password,
                                                .finish = login_finish};
    if (!line_value(request->line, "code"))
        return refuse(request->problem, ERROR_BAD_OPTION,
                      "give the code= from VERIFY, or from an administrator");
    return password_check(request) && password_start(request, &STEPS);
}

const struct command COMMAND_PASSWORD = {
    .verb = "PASSWORD",
    .run = run_password,
    .access = FOR_ANYONE,
    .words = {WORD_NAME, WORD_TEXT},
    .keys = "code",
    .usage = "name code=CODE :new password",
    .help = "Change a password, end every other login, and enter.",
};

static void finish_logging_out(struct command_job *job)
{
    session_ok(job->session);
    session_dismiss(job->session, NULL);
}

static bool check_may_delete(const struct session *session, struct problem *problem)
{
    const struct player *player = session->player;
    /* Or whoever registered the name next would be an administrator. */
    if (server_is_admin(server_of(session), player))
        return refuse(problem, ERROR_DENIED,
                      "the operator must first take %s out of admin.accounts", player->name);
    for (const struct member *member = player->memberships; member; member = member->next_of_player)
        if (lobby_is_held_by(&member->room->lobby, player->id))
            return refuse(problem, ERROR_DENIED,
                          "you are still in lobby %" PRId64 "; finish there and leave it first",
                          member->room->lobby.id);
    if (player->tournaments > 0)
        return refuse(problem, ERROR_DENIED, "you are still in a tournament; leave it first");
    return silence_check(player, problem);
}

static bool delete_account(struct command_job *job, struct database *database)
{
    struct login *login = (struct login *)job;
    if (!check_still_allowed(login, database))
        return false;
    if (login->silence.id != 0)
        return refuse(&job->problem, ERROR_DENIED, "an administrator has silenced you");
    erasures_delete_account(database, &login->player);
    return true;
}

static void apply_deletion(struct command_job *job)
{
    const struct stored_player *account = &((struct login *)job)->player;
    struct server *server = server_of(job->session);
    log_info("%s deleted their account", account->name);
    end_other_session(job);
    directors_erase_name(&server->directors, account->id, account->name);
    eraser_erase(server->eraser, &server->rooms, account->id);
}

static bool run_unregister(const struct command_request *request)
{
    static const struct password_steps STEPS = {find_account, .check = check_may_delete,
                                                .run = delete_account, .apply = apply_deletion,
                                                .finish = finish_logging_out};
    return password_check(request) && check_is_account(request) &&
           check_may_delete(request->session, request->problem) && password_start(request, &STEPS);
}

const struct command COMMAND_UNREGISTER = {
    .verb = "UNREGISTER",
    .run = run_unregister,
    .access = FOR_PLAYERS,
    .words = {WORD_TEXT},
    .keys = "",
    .usage = ":password",
    .help = "Delete your account for good, and close.",
};

static bool forget_tokens(struct command_job *job, struct database *database)
{
    players_forget_tokens(database, ((struct login *)job)->player.id);
    return true;
}

static bool run_logout(const struct command_request *request)
{
    struct login *login = login_new(request->session, (struct token){0});
    login->player.id = request->player->id;
    login->job.run = forget_tokens;
    login->job.finish = finish_logging_out;
    command_job_start(&login->job, request->session, JOB_WRITES);
    return true;
}

const struct command COMMAND_LOGOUT = {
    .verb = "LOGOUT",
    .run = run_logout,
    .access = FOR_PLAYERS,
    .keys = "",
    .usage = "",
    .help = "Make all your tokens useless, and close.",
};
