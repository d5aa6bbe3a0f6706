#include "client/app/login.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#include "client/app/net.h"
#include "client/config/profile.h"
#include "client/model/fields.h"
#include "common/base/memory.h"
#include "common/text/text.h"

/* A classroom may share one login. */
enum { MAX_NAME_NUMBER = 99 };

void login_choose_name(struct app *app)
{
    const char *given = app->options->values[OPTION_NAME];
    struct profile_value remembered = profile_get("name");
    const struct passwd *user = getpwuid(getuid());
    const char *names[] = {given, remembered.text, getenv("USER"), user ? user->pw_name : NULL,
                           "player"};
    /* A second client is a visitor at this machine, and must not rename the first. */
    app->identity.profile_claim = profile_claim();
    struct problem ignored;
    if (given && app->identity.profile_claim >= 0)
        profile_set("name", given);
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (!names[i] || !name_check(names[i], &ignored) || name_is_reserved(names[i]))
            continue;
        memcpy(app->identity.wanted, names[i], strlen(names[i]) + 1);
        return;
    }
}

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
static void become(struct app *app, const char *name)
{
    struct identity *identity = &app->identity;
    const struct line *reply = &app->reply.line;
    const char *token = line_value(reply, "token");
    struct buffer origin = {0};
    net_write_address(&origin, &app->net.endpoint);
    token_file_write(&identity->token, token ? token : identity->token.token, origin.bytes);
    buffer_free(&origin);
    if (name != identity->name)
        snprintf(identity->name, sizeof identity->name, "%s", name);
    if (line_value(reply, "name"))
        field_copy(reply, "name", identity->name, sizeof identity->name);
    identity->is_account = field_is(reply, "account", "yes");
}

/* Any server can claim another's id, so a token goes to a new place only with a reason to trust. */
static bool may_send_token(struct app *app, const char *name)
{
    const struct net *net = &app->net;
    const char *origin = app->identity.token.origin;
    struct buffer here = {0};
    net_write_address(&here, &net->endpoint);
    bool may = net->link.is_loopback || net->endpoint.uses_tls || strcmp(here.bytes, origin) == 0 ||
               (!app->frontend.is_scripted &&
                app_confirm(app, "%s says it is the server you used at %s. Go on as %s?",
                            here.bytes, origin, name));
    buffer_free(&here);
    return may;
}

static bool try_name(struct app *app, const char *name)
{
    struct token_file *held = &app->identity.token;
    token_file_release(held);
    if (!token_file_hold(held, app->net.server_id, name) ||
        (*held->token && !may_send_token(app, name)))
        return refuse(&app->problem, ERROR_NAME_TAKEN, "the name %s is taken", name);
    bool is_in = *held->token && app_ask(app, "RESUME %s", held->token);
    if (!is_in && (!*held->token || app->problem.code == ERROR_DENIED))
        is_in = app_ask(app, "HELLO %s", name);
    if (is_in)
        become(app, name);
    return is_in;
}

bool login_begin(struct app *app)
{
    const char *wanted = app->identity.wanted;
    for (int number = 1; number <= MAX_NAME_NUMBER; number++) {
        char name[NAME_BYTES];
        login_numbered_name(name, wanted, number);
        if (try_name(app, name)) {
            if (number > 1)
                app_note(app, NOTE_NEWS, "The name %s is taken here, so you are %s.", wanted, name);
            return true;
        }
        if (app->problem.code != ERROR_NAME_TAKEN)
            break;
    }
    return false;
}

bool login_resume(struct app *app)
{
    struct identity *identity = &app->identity;
    if (app_ask(app, "RESUME %s", identity->token.token))
        become(app, identity->name);
    else if ((app->problem.code != ERROR_DENIED && app->problem.code != ERROR_NAME_TAKEN) ||
             !login_begin(app))
        return false;
    for (const char *muted = buffer_text(&identity->muted); *muted;) {
        int length = (int)strcspn(muted + 1, "\n");
        app_ask(app, "MUTE %.*s", length, muted + 1);
        muted += length + 1;
    }
    return true;
}

static void forget_lobbies_of_others(struct app *app)
{
    struct model *model = &app->model;
    for (int i = model->lobby_count - 1; i >= 0; i--) {
        const struct lobby *lobby = model->lobbies[i];
        bool is_seated = false;
        for (int seat = 1; seat <= MAX_PLAYERS; seat++)
            is_seated |= strcmp(lobby->seats[seat].name, app->identity.name) == 0;
        if (!is_seated)
            model_forget_lobby(model, lobby->id);
    }
}

bool login_with_password(struct app *app, const char *name, const char *password)
{
    struct identity *identity = &app->identity;
    if (!app_ask(app, "LOGIN %s :%s", name, password))
        return false;
    token_file_release(&identity->token);
    token_file_hold(&identity->token, app->net.server_id, name);
    become(app, name);
    identity->is_account = true;
    snprintf(identity->wanted, sizeof identity->wanted, "%s", name);
    profile_set("name", name);
    forget_lobbies_of_others(app);
    return true;
}
