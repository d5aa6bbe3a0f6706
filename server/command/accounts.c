/* Accounts. A password goes to the hashing thread and no further, and its copy is then wiped. */
#include <sodium.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/protocol/text.h"
#include "server/command/entering.h"

enum { MAX_PASSWORD_CHARACTERS = 256, PASSWORD_BYTES = 4 * MAX_PASSWORD_CHARACTERS + 1 };

_Static_assert(PASSWORD_HASH_BYTES >= crypto_pwhash_STRBYTES, "a hash must fit");

/* A password to hash, or to check against the player's hash. */
struct attempt {
    struct password_task task;
    struct session *session;
    struct stored_player player;
    bool succeeded;
    char password[PASSWORD_BYTES];
};

static bool check_password_can_be_taken(const struct call *call)
{
    const struct config *config = call->hub->config;
    const struct connection *connection = call->session->connection;
    if (text_count_characters(call->line->text) > MAX_PASSWORD_CHARACTERS)
        return refuse(call->problem, ERROR_TOO_LONG, "a password is at most %d characters",
                      MAX_PASSWORD_CHARACTERS);
    if (limit_is_reached(call->hub->password_attempts, config->limits.password_queue))
        return refuse(call->problem, ERROR_LIMIT,
                      "many are logging in just now; try again shortly");
    return connection_transport(connection)->tls || connection_origin(connection)->is_loopback ||
           config->accounts.clear_passwords ||
           refuse(call->problem, ERROR_DENIED, "this server takes passwords only over TLS");
}

static struct attempt *attempt_new(const struct call *call)
{
    struct attempt *attempt = memory_alloc(1, sizeof *attempt);
    attempt->session = call->session;
    snprintf(attempt->password, PASSWORD_BYTES, "%s", call->line->text);
    call->hub->password_attempts++;
    return attempt;
}

/* Returns the session, which has yet to be answered. */
static struct session *attempt_free(struct attempt *attempt)
{
    struct session *session = attempt->session;
    session->hub->password_attempts--;
    sodium_memzero(attempt, sizeof *attempt);
    free(attempt);
    return session;
}

static void hash_password(struct password_task *task)
{
    struct attempt *attempt = (struct attempt *)task;
    attempt->succeeded = crypto_pwhash_str_alg(
                             attempt->player.password_hash, attempt->password,
                             strlen(attempt->password), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                             crypto_pwhash_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13) == 0;
}

static void verify_password(struct password_task *task)
{
    struct attempt *attempt = (struct attempt *)task;
    attempt->succeeded = crypto_pwhash_str_verify(attempt->player.password_hash, attempt->password,
                                                  strlen(attempt->password)) == 0;
}

static bool store_account(struct errand *errand, struct database *database)
{
    const struct stored_player *player = &((struct entry *)errand)->player;
    return players_register(database, player->id, player->password_hash) ||
           refuse(&errand->problem, ERROR_NAME_TAKEN, "there is already an account of that name");
}

static void finish_registering(struct errand *errand)
{
    errand->session->player->is_account = true;
    session_ok(errand->session);
}

static void on_hashed(struct task *task)
{
    static const struct problem NO_MEMORY = {ERROR_LIMIT, "the server is short of memory"};
    struct attempt *attempt = (struct attempt *)task;
    struct stored_player player = attempt->player;
    bool succeeded = attempt->succeeded;
    struct session *session = attempt_free(attempt);
    /* Once the session has gone, its name may be another guest's. */
    if (!succeeded || !session_is_open(session)) {
        session_refuse(session, &NO_MEMORY);
        return;
    }
    struct entry *entry = entry_new(session, (struct token){0});
    entry->player = player;
    entry->errand.run = store_account;
    entry->errand.finish = finish_registering;
    errand_start(&entry->errand, session, ERRAND_WRITES);
}

bool command_register(const struct call *call)
{
    if (!check_password_can_be_taken(call))
        return false;
    if (call->player->is_account)
        return refuse(call->problem, ERROR_DENIED, "%s is already an account", call->player->name);
    /* Or whoever registered it first would be the administrator. */
    if (config_names_admin(call->hub->config, call->player->name) &&
        !connection_origin(call->session->connection)->is_loopback)
        return refuse(call->problem, ERROR_DENIED,
                      "this name can be registered only on the server's own machine");
    struct attempt *attempt = attempt_new(call);
    attempt->task = (struct password_task){{.done = on_hashed}, hash_password};
    attempt->player.id = call->player->id;
    session_wait(call->session);
    worker_submit(call->hub->passwords, &attempt->task.task);
    return true;
}

static const struct problem WRONG_PASSWORD = {ERROR_DENIED, "wrong name or password"};

static bool add_token(struct errand *errand, struct database *database)
{
    struct entry *entry = (struct entry *)errand;
    if (!entry_check_welcome(entry, database))
        return false;
    players_add_token(database, entry->player.id, entry->token.hash);
    return true;
}

static void on_verified(struct task *task)
{
    struct attempt *attempt = (struct attempt *)task;
    struct stored_player player = attempt->player;
    bool succeeded = attempt->succeeded;
    struct session *session = attempt_free(attempt);
    if (!succeeded || !session_is_open(session)) {
        session_refuse(session, &WRONG_PASSWORD);
        return;
    }
    guess_was_right(session);
    struct entry *entry = entry_new(session, token_make());
    entry->player = player;
    entry->errand.run = add_token;
    errand_start(&entry->errand, session, ERRAND_WRITES);
}

/* Not an errand, since its end is not a reply but the hashing thread. */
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

static void on_looked_up(struct task *task)
{
    struct lookup *lookup = (struct lookup *)task;
    struct attempt *attempt = lookup->attempt;
    if (lookup->job.failed)
        session_cannot_store(attempt_free(attempt));
    else if (attempt->player.id == NO_PLAYER)
        session_refuse(attempt_free(attempt), &WRONG_PASSWORD);
    else
        worker_submit(attempt->session->hub->passwords, &attempt->task.task);
    free(lookup);
}

bool command_login(const struct call *call)
{
    if (!check_password_can_be_taken(call) || !guess_begin(call->session, call->problem))
        return false;
    struct lookup *lookup = memory_alloc(1, sizeof *lookup);
    lookup->job = (struct store_job){{.done = on_looked_up}, .run = find_account};
    lookup->attempt = attempt_new(call);
    lookup->attempt->task = (struct password_task){{.done = on_verified}, verify_password};
    snprintf(lookup->name, NAME_BYTES, "%s", call->name);
    session_wait(call->session);
    store_submit(call->hub->store, &lookup->job);
    return true;
}

static bool forget_tokens(struct errand *errand, struct database *database)
{
    players_forget_tokens(database, ((struct entry *)errand)->player.id);
    return true;
}

static void finish_logging_out(struct errand *errand)
{
    session_ok(errand->session);
    session_dismiss(errand->session, "");
}

bool command_logout(const struct call *call)
{
    struct entry *entry = entry_new(call->session, (struct token){0});
    entry->player.id = call->player->id;
    entry->errand.run = forget_tokens;
    entry->errand.finish = finish_logging_out;
    errand_start(&entry->errand, call->session, ERRAND_WRITES);
    return true;
}
