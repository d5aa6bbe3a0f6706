#include "server/command/password.h"

#include <sodium.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/text/text.h"

enum { MAX_PASSWORD_CHARACTERS = 256, PASSWORD_BYTES = 4 * MAX_PASSWORD_CHARACTERS + 1 };

_Static_assert(PASSWORD_HASH_BYTES >= crypto_pwhash_STRBYTES, "a hash must fit");

const struct problem WRONG_PASSWORD = {ERROR_DENIED, "wrong name or password"};

/* A password on its way through the store's thread and then the hashing thread. */
struct attempt {
    union {
        struct store_job finding;
        struct password_job hashing;
    };
    const struct password_steps *steps;
    struct session *session;
    struct budget *payer;
    struct login *login; /* owned */
    bool succeeded;      /* in the last step */
    char password[PASSWORD_BYTES];
};

bool password_check_secrecy(const struct command_request *request)
{
    const struct connection *connection = request->session->connection;
    return connection_is_encrypted(connection) || connection_peer(connection)->is_loopback ||
           request->server->config->accounts.clear_passwords ||
           refuse(request->problem, ERROR_DENIED, "this server takes passwords only over TLS");
}

bool password_check(const struct command_request *request)
{
    if (text_count_characters(request->line->text) > MAX_PASSWORD_CHARACTERS)
        return refuse(request->problem, ERROR_TOO_LONG, "a password is at most %d characters",
                      MAX_PASSWORD_CHARACTERS);
    return budget_check(session_budget(request->session), COST_PASSWORDS, 1, request->problem) &&
           password_check_secrecy(request);
}

/* Refuses the command or, with no problem, has its login stored. */
static void end_attempt(struct attempt *attempt, const struct problem *problem)
{
    budget_charge(attempt->payer, COST_PASSWORDS, -1);
    if (problem) {
        session_refuse(attempt->session, problem);
        free(attempt->login);
    } else {
        command_job_start(&attempt->login->job, attempt->session, JOB_WRITES);
    }
    sodium_memzero(attempt, sizeof *attempt);
    free(attempt);
}

static void hash(struct password_job *job)
{
    struct attempt *attempt = (struct attempt *)job;
    char *stored = attempt->login->player.password_hash;
    size_t length = strlen(attempt->password);
    int result = attempt->steps->is_new
                     ? crypto_pwhash_str_alg(
                           stored, attempt->password, length, crypto_pwhash_OPSLIMIT_INTERACTIVE,
                           crypto_pwhash_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13)
                     : crypto_pwhash_str_verify(stored, attempt->password, length);
    attempt->succeeded = result == 0;
}

static void on_hashed(struct job *job)
{
    static const struct problem NO_MEMORY = {ERROR_LIMIT, "the server is short of memory"};
    struct attempt *attempt = (struct attempt *)job;
    const struct password_steps *steps = attempt->steps;
    /* Once the session has gone, its name may be another guest's. */
    if (!attempt->succeeded || !session_is_open(attempt->session)) {
        end_attempt(attempt, steps->is_new ? &NO_MEMORY : &WRONG_PASSWORD);
        return;
    }
    if (steps->find)
        guess_was_right(attempt->session);
    struct problem problem;
    bool may_go_on = !steps->check || steps->check(attempt->session, &problem);
    end_attempt(attempt, may_go_on ? NULL : &problem);
}

static void start_hashing(struct attempt *attempt)
{
    attempt->hashing = (struct password_job){{.done = on_hashed}, hash};
    job_thread_submit(server_of(attempt->session)->passwords, &attempt->hashing.job);
}

static void find(struct store_job *job, struct database *database)
{
    struct attempt *attempt = (struct attempt *)job;
    attempt->succeeded = attempt->steps->find(attempt->login, database);
}

static void on_found(struct job *job)
{
    struct attempt *attempt = (struct attempt *)job;
    struct problem *problem = &attempt->login->job.problem;
    if (attempt->finding.fault)
        *problem = store_failure(&attempt->finding);
    if (attempt->finding.fault || !attempt->succeeded)
        end_attempt(attempt, problem);
    else
        start_hashing(attempt);
}

static struct login *login_for(const struct command_request *request,
                               const struct password_steps *steps)
{
    const char *code = line_value(request->line, "code");
    struct login *login = login_new(request->session, token_make());
    login->job =
        (struct command_job){.run = steps->run, .apply = steps->apply, .finish = steps->finish};
    login->code = token_read(code ? code : "");
    line_read_flag(request->line, "bot", &login->says_bot, request->problem);
    login->player.id = request->name ? NO_PLAYER : request->player->id;
    snprintf(login->player.name, NAME_BYTES, "%s",
             request->name ? request->name : request->player->name);
    return login;
}

bool password_start(const struct command_request *request, const struct password_steps *steps)
{
    if (steps->find && !guess_begin(request->session, request->problem))
        return false;
    struct attempt *attempt = memory_alloc(1, sizeof *attempt);
    attempt->steps = steps;
    attempt->session = request->session;
    attempt->login = login_for(request, steps);
    snprintf(attempt->password, PASSWORD_BYTES, "%s", request->line->text);
    attempt->payer = &connection_peer(request->session->connection)->budget;
    budget_charge(attempt->payer, COST_PASSWORDS, 1);
    session_wait(request->session);
    if (steps->find) {
        attempt->finding = (struct store_job){{.done = on_found}, .run = find};
        store_submit(request->server->store, &attempt->finding);
    } else {
        start_hashing(attempt);
    }
    return true;
}
