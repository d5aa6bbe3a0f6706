#include <string.h>

#include "client/commands/handlers.h"
#include "client/commands/start.h"
#include "client/home/profile.h"
#include "client/session/connection.h"
#include "client/session/sign_in.h"
#include "client/session/view.h"

static bool check_at_menu(struct session *session)
{
    return !view_lobby(session) ||
           session_refuse(session, "you cannot become someone else in a lobby; go to /menu first");
}

bool account_name(struct session *session, const char *arguments)
{
    struct buffer name = {0};
    bool is_renamed = check_at_menu(session) &&
                      commands_argument(session, arguments, "Your name?", &name) &&
                      name_check(name.bytes, &session->problem) &&
                      name_check_unreserved(name.bytes, &session->problem);
    if (is_renamed) {
        snprintf(session->identity.wanted, sizeof session->identity.wanted, "%s", name.bytes);
        profile_set("name", name.bytes);
        is_renamed = connection_reopen(session);
    }
    if (is_renamed)
        session_note(session, NOTE_ANSWER, "You are %s.",
                     *session->identity.name ? session->identity.name : name.bytes);
    buffer_free(&name);
    return is_renamed;
}

static bool check_secrecy(struct session *session)
{
    const struct connection *connection = &session->connection;
    if (connection->link.is_loopback || connection->endpoint.uses_tls ||
        session->options->values[OPTION_ALLOW_CLEARTEXT])
        return true;
    return session_refuse(session, "without TLS anyone on the way could read the password; "
                                   "connect with --tls, or give --allow-cleartext");
}

static bool ask_password(struct session *session, const char *question, struct buffer *password)
{
    return session->front.ask(session->front.self, QUESTION_SECRET, question, password) ||
           session_refuse(session, "no password was given");
}

static void wipe(struct buffer *password)
{
    if (password->bytes)
        explicit_bzero(password->bytes, password->capacity);
    buffer_free(password);
}

static bool ask_new_password(struct session *session, struct buffer *password)
{
    if (!ask_password(session, "New password:", password))
        return false;
    if (session->front.is_scripted)
        return true;
    struct buffer again = {0};
    bool is_same = ask_password(session, "The same again:", &again) &&
                   (strcmp(password->bytes, again.bytes) == 0 ||
                    session_refuse(session, "the two passwords differ"));
    wipe(&again);
    return is_same;
}

/* A script's password is on its next line, which must not be taken for a command instead. */
static bool refuse_unasked(struct session *session)
{
    struct problem problem = session->problem;
    struct buffer password = {0};
    if (session->front.is_scripted)
        ask_password(session, "Password:", &password);
    wipe(&password);
    session->problem = problem;
    return false;
}

bool account_register(struct session *session, const char *arguments)
{
    (void)arguments;
    if (!check_secrecy(session))
        return refuse_unasked(session);
    struct buffer password = {0};
    bool is_kept = ask_new_password(session, &password) && check_secrecy(session) &&
                   session_ask(session, "REGISTER :%s", password.bytes);
    wipe(&password);
    if (!is_kept)
        return false;
    session->identity.is_account = true;
    session_note(session, NOTE_ANSWER, "%s is now your account.", session->identity.name);
    return true;
}

bool account_login(struct session *session, const char *arguments)
{
    if (!check_at_menu(session) || !check_secrecy(session))
        return refuse_unasked(session);
    struct buffer name = {0};
    struct buffer password = {0};
    bool is_in = commands_argument(session, arguments, "Which account?", &name) &&
                 ask_password(session, "Password:", &password) &&
                 name_check(name.bytes, &session->problem) && check_secrecy(session) &&
                 sign_in_with_password(session, name.bytes, password.bytes);
    wipe(&password);
    buffer_free(&name);
    if (!is_in)
        return false;
    session_note(session, NOTE_ANSWER, "You are logged in as %s.", session->identity.name);
    start_tidy(session);
    return true;
}

bool account_logout(struct session *session, const char *arguments)
{
    (void)arguments;
    if (!session->identity.is_account)
        return session_refuse(session, "you are a guest, with no account to log out of");
    if (!check_at_menu(session) || !session_ask(session, "LOGOUT"))
        return false;
    token_file_write(&session->identity.token, "", "");
    session_note(session, NOTE_ANSWER, "You are logged out.");
    return connection_reopen(session);
}
