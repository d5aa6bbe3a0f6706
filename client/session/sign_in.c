#include "client/session/sign_in.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/home/profile.h"
#include "client/model/fields.h"
#include "client/session/connection.h"
#include "common/base/memory.h"
#include "common/protocol/text.h"

/* A classroom may share one login. */
enum { MAX_NAME_NUMBER = 99 };

void sign_in_choose_name(struct session *session)
{
    const char *given = session->options->values[OPTION_NAME];
    struct profile_value remembered = profile_get("name");
    const struct passwd *user = getpwuid(getuid());
    const char *names[] = {given, remembered.text, getenv("USER"), user ? user->pw_name : NULL,
                           "player"};
    /* A second client is a visitor at this machine, and must not rename the first. */
    session->identity.profile_claim = profile_claim();
    struct problem ignored;
    if (given && session->identity.profile_claim >= 0)
        profile_set("name", given);
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (!names[i] || !name_check(names[i], &ignored) || name_is_reserved(names[i]))
            continue;
        memcpy(session->identity.wanted, names[i], strlen(names[i]) + 1);
        return;
    }
}

void sign_in_numbered_name(char *name, const char *base, int number)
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
static void become(struct session *session, const char *name)
{
    struct identity *identity = &session->identity;
    const struct line *reply = &session->reply.line;
    const char *token = line_value(reply, "token");
    struct buffer origin = {0};
    connection_write_address(&origin, &session->connection.endpoint);
    token_file_write(&identity->token, token ? token : identity->token.token, origin.bytes);
    buffer_free(&origin);
    if (name != identity->name)
        snprintf(identity->name, sizeof identity->name, "%s", name);
    if (line_value(reply, "name"))
        field_copy(reply, "name", identity->name, sizeof identity->name);
    identity->is_account = field_is(reply, "account", "yes");
}

/* Any server can claim another's id, so a token goes to a new place only with a reason to trust. */
static bool may_send_token(struct session *session, const char *name)
{
    const struct connection *connection = &session->connection;
    const char *origin = session->identity.token.origin;
    struct buffer here = {0};
    connection_write_address(&here, &connection->endpoint);
    bool may = connection->link.is_loopback || connection->endpoint.uses_tls ||
               strcmp(here.bytes, origin) == 0 ||
               (!session->front.is_scripted &&
                session_confirm(session, "%s says it is the server you used at %s. Go on as %s?",
                                here.bytes, origin, name));
    buffer_free(&here);
    return may;
}

static bool try_name(struct session *session, const char *name)
{
    struct token_file *held = &session->identity.token;
    token_file_release(held);
    if (!token_file_hold(held, session->connection.server_id, name) ||
        (*held->token && !may_send_token(session, name)))
        return refuse(&session->problem, ERROR_NAME_TAKEN, "the name %s is taken", name);
    bool is_in = *held->token && session_ask(session, "RESUME %s", held->token);
    if (!is_in && (!*held->token || session->problem.code == ERROR_DENIED))
        is_in = session_ask(session, "HELLO %s", name);
    if (is_in)
        become(session, name);
    return is_in;
}

bool sign_in(struct session *session)
{
    const char *wanted = session->identity.wanted;
    for (int number = 1; number <= MAX_NAME_NUMBER; number++) {
        char name[NAME_BYTES];
        sign_in_numbered_name(name, wanted, number);
        if (try_name(session, name)) {
            if (number > 1)
                session_note(session, NOTE_NEWS, "The name %s is taken here, so you are %s.",
                             wanted, name);
            return true;
        }
        if (session->problem.code != ERROR_NAME_TAKEN)
            break;
    }
    return false;
}

bool sign_in_again(struct session *session)
{
    struct identity *identity = &session->identity;
    if (session_ask(session, "RESUME %s", identity->token.token))
        become(session, identity->name);
    else if ((session->problem.code != ERROR_DENIED && session->problem.code != ERROR_NAME_TAKEN) ||
             !sign_in(session))
        return false;
    for (const char *muted = buffer_text(&identity->muted); *muted;) {
        int length = (int)strcspn(muted + 1, "\n");
        session_ask(session, "MUTE %.*s", length, muted + 1);
        muted += length + 1;
    }
    return true;
}

static void forget_tables_of_others(struct session *session)
{
    struct model *model = &session->model;
    for (int i = model->table_count - 1; i >= 0; i--) {
        const struct table *table = model->tables[i];
        bool is_seated = false;
        for (int seat = 1; seat <= MAX_PLAYERS; seat++)
            is_seated |= strcmp(table->seats[seat].name, session->identity.name) == 0;
        if (!is_seated)
            model_forget_table(model, table->id);
    }
}

bool sign_in_with_password(struct session *session, const char *name, const char *password)
{
    struct identity *identity = &session->identity;
    if (!session_ask(session, "LOGIN %s :%s", name, password))
        return false;
    token_file_release(&identity->token);
    token_file_hold(&identity->token, session->connection.server_id, name);
    become(session, name);
    identity->is_account = true;
    snprintf(identity->wanted, sizeof identity->wanted, "%s", name);
    profile_set("name", name);
    forget_tables_of_others(session);
    return true;
}
