#include <string.h>

#include "client/app/commands/handlers.h"
#include "client/app/commands/start.h"
#include "client/app/login.h"
#include "client/app/net.h"
#include "client/app/view.h"
#include "client/config/profile.h"

static bool check_at_menu(struct app *app)
{
    return !view_lobby(app) ||
           app_refuse(app, "you cannot become someone else in a lobby; go to /menu first");
}

bool account_name(struct app *app, const char *arguments)
{
    struct buffer name = {0};
    bool is_renamed =
        check_at_menu(app) && dispatch_argument(app, arguments, "Your name?", &name) &&
        name_check(name.bytes, &app->problem) && name_check_unreserved(name.bytes, &app->problem);
    if (is_renamed) {
        snprintf(app->identity.wanted, sizeof app->identity.wanted, "%s", name.bytes);
        profile_set("name", name.bytes);
        is_renamed = net_reopen(app);
    }
    if (is_renamed)
        app_note(app, NOTE_ANSWER, "You are %s.",
                 *app->identity.name ? app->identity.name : name.bytes);
    buffer_free(&name);
    return is_renamed;
}

static bool check_secrecy(struct app *app)
{
    const struct net *net = &app->net;
    if (net->link.is_loopback || net->endpoint.uses_tls ||
        app->options->values[OPTION_ALLOW_CLEARTEXT])
        return true;
    return app_refuse(app, "without TLS anyone on the way could read the password; "
                           "connect with --tls, or give --allow-cleartext");
}

static bool ask_password(struct app *app, const char *question, struct buffer *password)
{
    return app->frontend.ask(app->frontend.self, QUESTION_SECRET, question, password) ||
           app_refuse(app, "no password was given");
}

static void wipe(struct buffer *password)
{
    if (password->bytes)
        explicit_bzero(password->bytes, password->capacity);
    buffer_free(password);
}

static bool ask_new_password(struct app *app, struct buffer *password)
{
    if (!ask_password(app, "New password:", password))
        return false;
    if (app->frontend.is_scripted)
        return true;
    struct buffer again = {0};
    bool is_same =
        ask_password(app, "The same again:", &again) &&
        (strcmp(password->bytes, again.bytes) == 0 || app_refuse(app, "the two passwords differ"));
    wipe(&again);
    return is_same;
}

/* A script's password is on its next line, which must not be taken for a command instead. */
static bool refuse_unasked(struct app *app)
{
    struct problem problem = app->problem;
    struct buffer password = {0};
    if (app->frontend.is_scripted)
        ask_password(app, "Password:", &password);
    wipe(&password);
    app->problem = problem;
    return false;
}

bool account_register(struct app *app, const char *arguments)
{
    (void)arguments;
    if (!check_secrecy(app))
        return refuse_unasked(app);
    struct buffer password = {0};
    bool is_kept = ask_new_password(app, &password) && check_secrecy(app) &&
                   app_ask(app, "REGISTER :%s", password.bytes);
    wipe(&password);
    if (!is_kept)
        return false;
    app->identity.is_account = true;
    app_note(app, NOTE_ANSWER, "%s is now your account.", app->identity.name);
    return true;
}

bool account_login(struct app *app, const char *arguments)
{
    if (!check_at_menu(app) || !check_secrecy(app))
        return refuse_unasked(app);
    struct buffer name = {0};
    struct buffer password = {0};
    bool is_in = dispatch_argument(app, arguments, "Which account?", &name) &&
                 ask_password(app, "Password:", &password) &&
                 name_check(name.bytes, &app->problem) && check_secrecy(app) &&
                 login_with_password(app, name.bytes, password.bytes);
    wipe(&password);
    buffer_free(&name);
    if (!is_in)
        return false;
    app_note(app, NOTE_ANSWER, "You are logged in as %s.", app->identity.name);
    start_tidy(app);
    return true;
}

bool account_logout(struct app *app, const char *arguments)
{
    (void)arguments;
    if (!app->identity.is_account)
        return app_refuse(app, "you are a guest, with no account to log out of");
    if (!check_at_menu(app) || !app_ask(app, "LOGOUT"))
        return false;
    token_file_write(&app->identity.token, "", "");
    app_note(app, NOTE_ANSWER, "You are logged out.");
    return net_reopen(app);
}
