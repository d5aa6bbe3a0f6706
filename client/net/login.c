#include "client/net/login.h"

#include <string.h>

#include "common/protocol/protocol.h"
#include "common/text/text.h"

/* A classroom may share one login. */
enum { MAX_NAME_NUMBER = 99 };

static const struct problem NO_BOTS = {
    ERROR_DENIED, "that server is too old for bots: it can neither mark nor invite them"};

static bool try_next_name(struct login *login, struct problem *problem);

void login_numbered_name(char *name, const char *base, int number)
{
    char suffix[sizeof "-255"] = "";
    if (number > 1)
        snprintf(suffix, sizeof suffix, "-%hhu", (unsigned char)number);
    snprintf(name, NAME_BYTES, "%s", base);
    size_t length = strlen(name);
    while (text_fault(name, length) ||
           text_count_characters(name) + (int)strlen(suffix) > MAX_NAME_CHARACTERS)
        name[--length] = '\0';
    snprintf(name + length, NAME_BYTES - length, "%s", suffix);
    /* Ai is a person's name, and "Ai-2" an AI's. */
    if (*suffix && name_is_reserved(name))
        name[length] = '_';
}

/* After an OK to HELLO, RESUME or LOGIN. */
static void become(struct login *login, const struct ok_message *ok)
{
    struct buffer origin = {0};
    endpoint_write(&origin, &login->connector->endpoint);
    token_file_write(&login->token, *ok->token ? ok->token : login->token.token, origin.bytes);
    buffer_free(&origin);
    snprintf(login->name, sizeof login->name, "%s",
             *ok->name && strlen(ok->name) < NAME_BYTES ? ok->name : login->attempt.name);
    login->is_account = ok->is_account;
    login->is_renamed = login->attempt.number > 1;
}

static void on_hello(void *context, struct reply *reply, const struct problem *failure)
{
    struct login *login = context;
    struct problem problem;
    if (!failure)
        become(login, &reply->ok);
    if (failure && failure->code == ERROR_BAD_OPTION && login->bot.is_set)
        failure = &NO_BOTS;
    if (!failure || failure->code != ERROR_NAME_TAKEN || login->bot.is_set)
        completion_call(login->attempt.done, reply, failure);
    else if (!try_next_name(login, &problem))
        completion_call(login->attempt.done, NULL, &problem);
}

bool login_check_secrecy(const struct login *login, bool allows_cleartext, struct problem *problem)
{
    return link_is_confidential(login->requests->link) || allows_cleartext ||
           refuse(problem, ERROR_DENIED,
                  "without TLS anyone on the way could read the password; connect with --tls, or "
                  "give --allow-cleartext");
}

static bool send_hello(struct login *login, struct problem *problem)
{
    const struct completion done = {on_hello, login};
    const struct bot_login *bot = &login->bot;
    if (bot->password)
        return login_check_secrecy(login, bot->allows_cleartext, problem) &&
               requests_send(login->requests, done, problem, "LOGIN %s bot=yes :%s",
                             login->attempt.name, bot->password);
    return requests_send(login->requests, done, problem, "HELLO %s%s", login->attempt.name,
                         bot->is_set ? " bot=yes" : "");
}

/* Someone who is banned must be told so, and not let in under another name. */
static bool is_token_forgotten(const struct problem *failure)
{
    return failure && failure->code == ERROR_DENIED &&
           strncmp(failure->text, BANNED_SENTENCE, strlen(BANNED_SENTENCE)) != 0;
}

/* A token that the server has forgotten leaves the name free to ask for. */
static void on_token(void *context, struct reply *reply, const struct problem *failure)
{
    struct login *login = context;
    struct problem problem;
    if (!is_token_forgotten(failure))
        on_hello(login, reply, failure);
    else if (!send_hello(login, &problem))
        completion_call(login->attempt.done, NULL, &problem);
}

static bool send_token(struct login *login, struct problem *problem)
{
    return requests_send(login->requests, (struct completion){on_token, login}, problem,
                         "RESUME %s", login->token.token);
}

/* Any server can claim another's id, so a token goes to a new place only with a reason to trust. */
static bool is_trusted_place(const struct login *login)
{
    struct buffer here = {0};
    endpoint_write(&here, &login->connector->endpoint);
    bool is_trusted =
        link_is_confidential(login->requests->link) || strcmp(here.bytes, login->token.origin) == 0;
    buffer_free(&here);
    return is_trusted;
}

static bool ask_trust(const struct login *login)
{
    struct buffer question = {0};
    endpoint_write(&question, &login->connector->endpoint);
    buffer_printf(&question, " says it is the server you used at %s. Go on as %s?",
                  login->token.origin, login->attempt.name);
    bool is_asked = login->handler.ask_trust(login->handler.context, question.bytes);
    buffer_free(&question);
    return is_asked;
}

/* Its tokens are kept apart, so that it never resumes as the person who runs it. */
static bool enter_as_bot(struct login *login, struct problem *problem)
{
    char server[sizeof "bot." + SERVER_ID_BYTES];
    snprintf(server, sizeof server, "bot.%s", login->connector->server_id);
    memcpy(login->attempt.name, login->wanted, sizeof login->wanted);
    token_file_release(&login->token);
    if (!token_file_hold(&login->token, server, login->wanted))
        return refuse(problem, ERROR_NAME_TAKEN, "the bot %s is already running", login->wanted);
    bool resumes = *login->token.token && !login->bot.password && is_trusted_place(login);
    return resumes ? send_token(login, problem) : send_hello(login, problem);
}

static bool try_next_name(struct login *login, struct problem *problem)
{
    if (login->bot.is_set)
        return enter_as_bot(login, problem);
    while (login->attempt.number < MAX_NAME_NUMBER) {
        login_numbered_name(login->attempt.name, login->wanted, ++login->attempt.number);
        token_file_release(&login->token);
        if (!token_file_hold(&login->token, login->connector->server_id, login->attempt.name))
            continue;
        if (!*login->token.token)
            return send_hello(login, problem);
        if (is_trusted_place(login))
            return send_token(login, problem);
        if (login->attempt.may_ask && ask_trust(login))
            return true;
    }
    return refuse(problem, ERROR_NAME_TAKEN, "the name %s is taken", login->attempt.name);
}

void login_trust(struct login *login, bool is_trusted)
{
    struct problem problem;
    if (!(is_trusted ? send_token(login, &problem) : try_next_name(login, &problem)))
        completion_call(login->attempt.done, NULL, &problem);
}

static void begin_attempt(struct login *login, const char *name, struct completion done)
{
    login->attempt.done = done;
    login->attempt.number = 0;
    login->attempt.may_ask = false;
    snprintf(login->attempt.name, sizeof login->attempt.name, "%s", name);
}

bool login_begin(struct login *login, struct completion done, struct problem *problem)
{
    begin_attempt(login, "", done);
    login->attempt.may_ask = true;
    return try_next_name(login, problem);
}

static void on_resume(void *context, struct reply *reply, const struct problem *failure)
{
    struct login *login = context;
    struct problem problem;
    if (!is_token_forgotten(failure))
        on_hello(login, reply, failure);
    else if (!try_next_name(login, &problem))
        completion_call(login->attempt.done, NULL, &problem);
}

bool login_resume(struct login *login, struct completion done, struct problem *problem)
{
    begin_attempt(login, login->name, done);
    /* The last link went while other names were being tried. */
    if (!*login->token.token)
        return try_next_name(login, problem);
    return requests_send(login->requests, (struct completion){on_resume, login}, problem,
                         "RESUME %s", login->token.token);
}

static void on_password(void *context, struct reply *reply, const struct problem *failure)
{
    struct login *login = context;
    if (!failure) {
        token_file_release(&login->token);
        token_file_hold(&login->token, login->connector->server_id, login->attempt.name);
        become(login, &reply->ok);
        login->is_account = true;
        memcpy(login->wanted, login->attempt.name, sizeof login->wanted);
    }
    completion_call(login->attempt.done, reply, failure);
}

bool login_with_password(struct login *login, const char *name, const char *code,
                         const char *password, struct completion done, struct problem *problem)
{
    begin_attempt(login, name, done);
    const struct completion next = {on_password, login};
    if (code)
        return requests_send(login->requests, next, problem, "PASSWORD %s code=%s :%s", name, code,
                             password);
    return requests_send(login->requests, next, problem, "LOGIN %s :%s", name, password);
}

void login_set_muted(struct login *login, const char *name, bool is_muted)
{
    struct buffer kept = {0};
    char *rest = login->muted.bytes;
    for (const char *each; (each = strsep(&rest, "\n"));)
        if (*each && !name_equal(each, name))
            buffer_printf(&kept, "\n%s", each);
    if (is_muted)
        buffer_printf(&kept, "\n%s", name);
    buffer_free(&login->muted);
    login->muted = kept;
}

void login_mute_again(struct login *login)
{
    struct problem ignored;
    for (const char *muted = buffer_text(&login->muted); *muted;) {
        int length = (int)strcspn(muted + 1, "\n");
        requests_send(login->requests, (struct completion){0}, &ignored, "MUTE %.*s", length,
                      muted + 1);
        muted += length + 1;
    }
}

void login_forget(struct login *login)
{
    token_file_release(&login->token);
    buffer_free(&login->muted);
    login->name[0] = '\0';
}
