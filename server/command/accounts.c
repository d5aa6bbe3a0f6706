/* Accounts. A password goes to the hashing thread and no further, and its copy is then wiped. */
#include <sodium.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/text/text.h"
#include "server/command/login.h"

enum { MAX_PASSWORD_CHARACTERS = 256, PASSWORD_BYTES = 4 * MAX_PASSWORD_CHARACTERS + 1 };

_Static_assert(PASSWORD_HASH_BYTES >= crypto_pwhash_STRBYTES, "a hash must fit");

/* A password to hash, or to check against the player's hash. */
struct attempt {
    struct password_job job;
    struct session *session;
    struct stored_player player;
    bool succeeded;
    char password[PASSWORD_BYTES];
};

static bool check_password_can_be_taken(const struct command_request *request)
{
    const struct config *config = request->server->config;
    const struct connection *connection = request->session->connection;
    if (text_count_characters(request->line->text) > MAX_PASSWORD_CHARACTERS)
        return refuse(request->problem, ERROR_TOO_LONG, "a password is at most %d characters",
                      MAX_PASSWORD_CHARACTERS);
    if (limit_is_reached(request->server->password_attempts, config->limits.password_queue))
        return refuse(request->problem, ERROR_LIMIT,
                      "many are logging in just now; try again shortly");
    return connection_is_encrypted(connection) || connection_peer(connection)->is_loopback ||
           config->accounts.clear_passwords ||
           refuse(request->problem, ERROR_DENIED, "this server takes passwords only over TLS");
}

static struct attempt *attempt_new(const struct command_request *request)
{
    struct attempt *attempt = memory_alloc(1, sizeof *attempt);
    attempt->session = request->session;
    snprintf(attempt->password, PASSWORD_BYTES, "%s", request->line->text);
    request->server->password_attempts++;
    return attempt;
}

/* Returns the session, which has yet to be answered. */
static struct session *attempt_free(struct attempt *attempt)
{
    struct session *session = attempt->session;
    server_of(session)->password_attempts--;
    sodium_memzero(attempt, sizeof *attempt);
    free(attempt);
    return session;
}

static void hash_password(struct password_job *job)
{
    struct attempt *attempt = (struct attempt *)job;
    attempt->succeeded = crypto_pwhash_str_alg(
                             attempt->player.password_hash, attempt->password,
                             strlen(attempt->password), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                             crypto_pwhash_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13) == 0;
}

static void verify_password(struct password_job *job)
{
    struct attempt *attempt = (struct attempt *)job;
    attempt->succeeded = crypto_pwhash_str_verify(attempt->player.password_hash, attempt->password,
                                                  strlen(attempt->password)) == 0;
}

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

static void on_hashed(struct job *job)
{
    static const struct problem NO_MEMORY = {ERROR_LIMIT, "the server is short of memory"};
    struct attempt *attempt = (struct attempt *)job;
    struct stored_player player = attempt->player;
    bool succeeded = attempt->succeeded;
    struct session *session = attempt_free(attempt);
    /* Once the session has gone, its name may be another guest's. */
    if (!succeeded || !session_is_open(session)) {
        session_refuse(session, &NO_MEMORY);
        return;
    }
    struct login *login = login_new(session, (struct token){0});
    login->player = player;
    login->job.run = store_account;
    login->job.finish = finish_registering;
    command_job_start(&login->job, session, JOB_WRITES);
}

static bool run_register(const struct command_request *request)
{
    if (!check_password_can_be_taken(request))
        return false;
    if (request->player->is_account)
        return refuse(request->problem, ERROR_DENIED, "%s is already an account",
                      request->player->name);
    /* Or whoever registered it first would be the administrator. */
    if (config_names_admin(request->server->config, request->player->name) &&
        !connection_peer(request->session->connection)->is_loopback)
        return refuse(request->problem, ERROR_DENIED,
                      "this name can be registered only on the server's own machine");
    struct attempt *attempt = attempt_new(request);
    attempt->job = (struct password_job){{.done = on_hashed}, hash_password};
    attempt->player.id = request->player->id;
    session_wait(request->session);
    job_thread_submit(request->server->passwords, &attempt->job.job);
    return true;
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

static const struct problem WRONG_PASSWORD = {ERROR_DENIED, "wrong name or password"};

static bool add_token(struct command_job *job, struct database *database)
{
    struct login *login = (struct login *)job;
    if (!login_check_allowed(login, database))
        return false;
    players_add_token(database, login->player.id, login->token.hash);
    return true;
}

static void on_verified(struct job *job)
{
    struct attempt *attempt = (struct attempt *)job;
    struct stored_player player = attempt->player;
    bool succeeded = attempt->succeeded;
    struct session *session = attempt_free(attempt);
    if (!succeeded || !session_is_open(session)) {
        session_refuse(session, &WRONG_PASSWORD);
        return;
    }
    guess_was_right(session);
    struct login *login = login_new(session, token_make());
    login->player = player;
    login->job.run = add_token;
    command_job_start(&login->job, session, JOB_WRITES);
}

/* Not a command_job, since its end is not a reply but the hashing thread. */
struct lookup {
    struct store_job job;
    struct attempt *attempt;
    char name[NAME_BYTES];
};

static void find_account(struct store_job *job, struct database *database)
{
    const struct lookup *lookup = (struct lookup *)job;
    players_find_account(database, lookup->name, &lookup->attempt->player);
}

static void on_looked_up(struct job *job)
{
    struct lookup *lookup = (struct lookup *)job;
    struct attempt *attempt = lookup->attempt;
    struct problem problem = lookup->job.fault ? store_failure(&lookup->job) : WRONG_PASSWORD;
    if (lookup->job.fault || attempt->player.id == NO_PLAYER)
        session_refuse(attempt_free(attempt), &problem);
    else
        job_thread_submit(server_of(attempt->session)->passwords, &attempt->job.job);
    free(lookup);
}

static bool run_login(const struct command_request *request)
{
    if (!check_password_can_be_taken(request) || !guess_begin(request->session, request->problem))
        return false;
    struct lookup *lookup = memory_alloc(1, sizeof *lookup);
    lookup->job = (struct store_job){{.done = on_looked_up}, .run = find_account};
    lookup->attempt = attempt_new(request);
    lookup->attempt->job = (struct password_job){{.done = on_verified}, verify_password};
    snprintf(lookup->name, NAME_BYTES, "%s", request->name);
    session_wait(request->session);
    store_submit(request->server->store, &lookup->job);
    return true;
}

const struct command COMMAND_LOGIN = {
    .verb = "LOGIN",
    .run = run_login,
    .access = FOR_ANYONE,
    .words = {WORD_NAME, WORD_TEXT},
    .keys = "",
    .usage = "name :password",
    .help = "Enter as an account.",
};

static bool forget_tokens(struct command_job *job, struct database *database)
{
    players_forget_tokens(database, ((struct login *)job)->player.id);
    return true;
}

static void finish_logging_out(struct command_job *job)
{
    session_ok(job->session);
    session_dismiss(job->session, NULL);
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
