/* Who the user is. */
#include <string.h>

#include "client/app/commands/connect.h"
#include "client/app/commands/table.h"
#include "client/config/profile.h"
#include "common/base/memory.h"

static bool check_at_menu(const struct app *app, struct problem *problem)
{
    return !view_lobby(&app->view) ||
           refuse(problem, ERROR_ILLEGAL,
                  "you cannot become someone else in a lobby; go to /menu first");
}

static bool check_secrecy(const struct app *app, struct problem *problem)
{
    return link_is_confidential(&app->net.link) || app->options->values[OPTION_ALLOW_CLEARTEXT] ||
           refuse(problem, ERROR_DENIED,
                  "without TLS anyone on the way could read the password; connect with --tls, or "
                  "give --allow-cleartext");
}

static bool tell_name(struct command *command, struct problem *problem)
{
    (void)problem;
    const struct login *login = &command->app->net.login;
    frontend_note(&command->app->frontend, NOTE_ANSWER, "You are %s.",
                  *login->name ? login->name : login->wanted);
    return true;
}

static bool take_name(struct command *command, struct problem *problem)
{
    const char *name = command->arguments;
    if (!name_check(name, problem) || !name_check_unreserved(name, problem))
        return false;
    snprintf(command->app->net.login.wanted, NAME_BYTES, "%s", name);
    profile_set("name", name);
    return connect_again(command, tell_name, problem);
}

static bool change_name(struct command *command, struct problem *problem)
{
    return check_at_menu(command->app, problem) &&
           command_need_arguments(command, take_name, "Your name?", problem);
}

static bool refuse_no_password(struct command *command, struct problem *problem)
{
    (void)command;
    return refuse(problem, ERROR_ILLEGAL, "no password was given");
}

static bool ask_password(struct command *command, command_step *next, const char *question)
{
    command->otherwise = refuse_no_password;
    return command_ask_secret(command, next, question);
}

static bool refuse_as_kept(struct command *command, struct problem *problem)
{
    *problem = *(const struct problem *)command->state;
    return false;
}

/* A script's password is on its next line, which must not be taken for a command instead. */
static bool refuse_unasked(struct command *command, const struct problem *problem)
{
    if (!command->app->frontend.is_scripted)
        return false;
    *(struct problem *)command_keep(command, sizeof *problem, NULL) = *problem;
    command->otherwise = refuse_as_kept;
    return command_ask_secret(command, refuse_as_kept, "Password:");
}

static bool tell_registered(struct command *command, struct problem *problem)
{
    (void)problem;
    struct login *login = &command->app->net.login;
    login->is_account = true;
    frontend_note(&command->app->frontend, NOTE_ANSWER, "%s is now your account.", login->name);
    return true;
}

/* The link may have been made anew while the user typed. */
static bool send_registration(struct command *command, struct problem *problem)
{
    return net_check_online(&command->app->net, problem) && check_secrecy(command->app, problem) &&
           command_request(command, tell_registered, problem, "REGISTER :%s",
                           command->secret.bytes);
}

static bool compare_passwords(struct command *command, struct problem *problem)
{
    if (strcmp(command->state, command->secret.bytes) != 0)
        return refuse(problem, ERROR_ILLEGAL, "the two passwords differ");
    return send_registration(command, problem);
}

static void wipe_text(void *text)
{
    memory_wipe(text, strlen(text));
}

static bool ask_password_again(struct command *command, struct problem *problem)
{
    if (command->app->frontend.is_scripted)
        return send_registration(command, problem);
    size_t size = command->secret.length + 1;
    memcpy(command_keep(command, size, wipe_text), command->secret.bytes, size);
    return ask_password(command, compare_passwords, "The same again:");
}

static bool register_name(struct command *command, struct problem *problem)
{
    if (!check_secrecy(command->app, problem))
        return refuse_unasked(command, problem);
    return ask_password(command, ask_password_again, "New password:");
}

static void forget_lobbies_of_others(struct model *model, const char *name)
{
    for (int i = model->lobby_count - 1; i >= 0; i--) {
        const struct lobby *lobby = model->lobbies[i];
        bool is_seated = false;
        for (int seat = 1; seat <= MAX_PLAYERS; seat++)
            is_seated |= strcmp(lobby->seats[seat].name, name) == 0;
        if (!is_seated)
            model_forget_lobby(model, lobby->id);
    }
}

static bool tell_logged_in(struct command *command, struct problem *problem)
{
    (void)problem;
    struct app *app = command->app;
    profile_set("name", command->arguments);
    forget_lobbies_of_others(&app->model, app->net.login.name);
    frontend_note(&app->frontend, NOTE_ANSWER, "You are logged in as %s.", app->net.login.name);
    view_quit_finished(&app->view);
    return true;
}

static bool send_password(struct command *command, struct problem *problem)
{
    struct net *net = &command->app->net;
    return name_check(command->arguments, problem) && net_check_online(net, problem) &&
           check_secrecy(command->app, problem) &&
           login_with_password(&net->login, command->arguments, command->secret.bytes,
                               command_await(command, tell_logged_in), problem);
}

static bool take_account(struct command *command, struct problem *problem)
{
    (void)problem;
    return ask_password(command, send_password, "Password:");
}

static bool log_in(struct command *command, struct problem *problem)
{
    if (!check_at_menu(command->app, problem) || !check_secrecy(command->app, problem))
        return refuse_unasked(command, problem);
    return command_need_arguments(command, take_account, "Which account?", problem);
}

static bool return_as_guest(struct command *command, struct problem *problem)
{
    token_file_write(&command->app->net.login.token, "", "");
    frontend_note(&command->app->frontend, NOTE_ANSWER, "You are logged out.");
    return connect_again(command, command_done, problem);
}

static bool log_out(struct command *command, struct problem *problem)
{
    if (!command->app->net.login.is_account)
        return refuse(problem, ERROR_ILLEGAL, "you are a guest, with no account to log out of");
    return check_at_menu(command->app, problem) &&
           command_request(command, return_as_guest, problem, "LOGOUT");
}

const struct command_row ACCOUNT_COMMANDS[] = {
    {"name", "[NAME]", NEEDS_NOTHING, change_name, .help = "change your name", OPEN_TO_GUESTS},
    {"register", "", NEEDS_SERVER, register_name, .help = "keep your name, with a password",
     OPEN_TO_GUESTS},
    {"login", "[NAME]", NEEDS_SERVER, log_in, .help = "enter your account", OPEN_TO_GUESTS},
    {"logout", "", NEEDS_SERVER, log_out, .help = "sign your account out everywhere",
     OPEN_TO_GUESTS},
    {0},
};
