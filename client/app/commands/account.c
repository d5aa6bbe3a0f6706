/* Who the user is. */
#include <ctype.h>
#include <stdlib.h>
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
    return login_check_secrecy(&app->net.login, app->options->values[OPTION_ALLOW_CLEARTEXT],
                               problem);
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

/* The link may have been made anew while the user typed. */
static bool check_may_send(const struct app *app, struct problem *problem)
{
    return net_check_online(&app->net, problem) && check_secrecy(app, problem);
}

/* A script is refused only after it has been asked, or its passwords would be taken for commands.
 */
static bool check_may_ask(const struct app *app, struct problem *problem)
{
    return app->frontend.is_scripted || check_secrecy(app, problem);
}

static bool check_may_ask_at_menu(const struct app *app, struct problem *problem)
{
    return app->frontend.is_scripted ||
           (check_at_menu(app, problem) && check_secrecy(app, problem));
}

/* The state of a command that asks for a new password. */
struct renewal {
    command_step *send; /* finds the new password in the command's secret */
    char *proof;        /* the old password or a code, or NULL */
    char *first_try;
};

static void wipe_text(char *text)
{
    if (text)
        memory_wipe(text, strlen(text));
    free(text);
}

static void release_renewal(void *state)
{
    struct renewal *renewal = state;
    wipe_text(renewal->proof);
    wipe_text(renewal->first_try);
}

static bool compare_passwords(struct command *command, struct problem *problem)
{
    const struct renewal *renewal = command->state;
    if (strcmp(renewal->first_try, command->secret.bytes) != 0)
        return refuse(problem, ERROR_ILLEGAL, "the two passwords differ");
    return renewal->send(command, problem);
}

static bool ask_password_again(struct command *command, struct problem *problem)
{
    struct renewal *renewal = command->state;
    if (command->app->frontend.is_scripted)
        return renewal->send(command, problem);
    renewal->first_try = memory_copy_text(command->secret.bytes);
    return ask_password(command, compare_passwords, "The same again:");
}

/* The secret that was asked for last, if any, is kept as the proof. */
static bool ask_new_password(struct command *command, command_step *send)
{
    struct renewal *renewal = command_keep(command, sizeof *renewal, release_renewal);
    renewal->send = send;
    renewal->proof = command->secret.bytes ? memory_copy_text(command->secret.bytes) : NULL;
    return ask_password(command, ask_password_again, "New password:");
}

static bool tell_registered(struct command *command, struct problem *problem)
{
    (void)problem;
    struct login *login = &command->app->net.login;
    login->is_account = true;
    frontend_note(&command->app->frontend, NOTE_ANSWER, "%s is now your account.", login->name);
    return true;
}

static bool send_registration(struct command *command, struct problem *problem)
{
    return check_may_send(command->app, problem) &&
           command_request(command, tell_registered, problem, "REGISTER :%s",
                           command->secret.bytes);
}

static bool register_name(struct command *command, struct problem *problem)
{
    return check_may_ask(command->app, problem) && ask_new_password(command, send_registration);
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

/* The news is a sentence that the name completes. */
static void settle_in(struct command *command, const char *news)
{
    struct app *app = command->app;
    profile_set("name", command->arguments);
    forget_lobbies_of_others(&app->model, app->net.login.name);
    frontend_note(&app->frontend, NOTE_ANSWER, "%s %s.", news, app->net.login.name);
    view_quit_finished(&app->view);
}

static bool tell_logged_in(struct command *command, struct problem *problem)
{
    (void)problem;
    settle_in(command, "You are logged in as");
    return true;
}

/* With a code, the password is a new one. */
static bool enter_account(struct command *command, const char *code, command_step *next,
                          struct problem *problem)
{
    struct app *app = command->app;
    return check_at_menu(app, problem) && name_check(command->arguments, problem) &&
           check_may_send(app, problem) &&
           login_with_password(&app->net.login, command->arguments, code, command->secret.bytes,
                               command_await(command, next), problem);
}

static bool send_password(struct command *command, struct problem *problem)
{
    return enter_account(command, NULL, tell_logged_in, problem);
}

static bool take_account(struct command *command, struct problem *problem)
{
    (void)problem;
    return ask_password(command, send_password, "Password:");
}

static bool log_in(struct command *command, struct problem *problem)
{
    return check_may_ask_at_menu(command->app, problem) &&
           command_need_arguments(command, take_account, "Which account?", problem);
}

static bool tell_changed(struct command *command, struct problem *problem)
{
    (void)problem;
    settle_in(command, "Your password is changed; other logins have ended. You are");
    return true;
}

static bool send_with_verified_code(struct command *command, struct problem *problem)
{
    command_set_arguments(command, command->app->net.login.name);
    return enter_account(command, command->reply->ok.code, tell_changed, problem);
}

static bool verify_old_password(struct command *command, struct problem *problem)
{
    const struct renewal *renewal = command->state;
    return check_at_menu(command->app, problem) && check_may_send(command->app, problem) &&
           command_request(command, send_with_verified_code, problem, "VERIFY :%s", renewal->proof);
}

static bool take_old_password(struct command *command, struct problem *problem)
{
    (void)problem;
    return ask_new_password(command, verify_old_password);
}

static bool check_may_ask_account(const struct app *app, struct problem *problem)
{
    if (!app->frontend.is_scripted && !app->net.login.is_account)
        return refuse(problem, ERROR_ILLEGAL, "you are a guest; /login enters your account");
    return check_may_ask_at_menu(app, problem);
}

static bool change_password(struct command *command, struct problem *problem)
{
    return check_may_ask_account(command->app, problem) &&
           ask_password(command, take_old_password, "Present password:");
}

/* A code may be pasted with spaces in it, or typed in capitals. */
static bool send_with_given_code(struct command *command, struct problem *problem)
{
    char *code = ((struct renewal *)command->state)->proof;
    size_t length = 0;
    for (const char *typed = code; *typed; typed++)
        if (isalnum((unsigned char)*typed))
            code[length++] = (char)tolower((unsigned char)*typed);
    memory_wipe(code + length, strlen(code + length));
    return enter_account(command, code, tell_changed, problem);
}

static bool take_code(struct command *command, struct problem *problem)
{
    (void)problem;
    return ask_new_password(command, send_with_given_code);
}

static bool ask_code(struct command *command, struct problem *problem)
{
    (void)problem;
    return command_ask_secret(command, take_code, "The code from an administrator:");
}

static bool recover(struct command *command, struct problem *problem)
{
    return check_may_ask_at_menu(command->app, problem) &&
           command_need_arguments(command, ask_code, "Which account?", problem);
}

/* Staying would take the name again, as a guest's. */
static bool tell_deleted(struct command *command, struct problem *problem)
{
    struct app *app = command->app;
    token_file_write(&app->net.login.token, "", "");
    frontend_note(&app->frontend, NOTE_ANSWER,
                  "The account %s is deleted, and you have left the server.", app->net.login.name);
    return connect_to(command, &(struct destination){.kind = SERVER_NONE}, command_done, problem);
}

static bool send_deletion(struct command *command, struct problem *problem)
{
    struct app *app = command->app;
    if (!check_at_menu(app, problem) || !check_may_send(app, problem))
        return false;
    view_quit_finished(&app->view);
    return command_request(command, tell_deleted, problem, "UNREGISTER :%s", command->secret.bytes);
}

static bool unregister(struct command *command, struct problem *problem)
{
    return check_may_ask_account(command->app, problem) &&
           ask_password(command, send_deletion,
                        "To delete your account and its ratings for good, give its password:");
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
    {"password", "", NEEDS_SERVER, change_password, .help = "change your password", OPEN_TO_GUESTS},
    {"recover", "[NAME]", NEEDS_SERVER, recover,
     .help = "set a password with an administrator's code", OPEN_TO_GUESTS},
    {"unregister", "", NEEDS_SERVER, unregister, .help = "delete your account", OPEN_TO_GUESTS},
    {0},
};
