#include "server/engine/bot/bot.h"

#include <event2/event.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <utlist.h>

#include "common/base/memory.h"
#include "common/sys/signals.h"
#include "common/text/text.h"
#include "server/engine/bot/sitting.h"
#include "server/engine/gomocup/driver.h"
#include "server/runtime/log.h"

#define PROGRAM_NAME "program"

enum { PROGRAM_END_MS = 1000 };

struct invitation {
    int64_t lobby;
    char from[NAME_BYTES];
    struct announced_settings settings;
    struct invitation *prev;
    struct invitation *next;
};

struct bot {
    const struct bot_options *options;
    struct net net;
    struct sittings sittings;
    struct invitation *invitations; /* the oldest first */
    bool is_joining;                /* the first of them */
    struct announced_settings tournament_settings;
    struct problem *problem;
    bool has_failed;
};

static void answer_invitations(struct bot *bot);

static void fail(struct bot *bot, const struct problem *why)
{
    *bot->problem = *why;
    bot->has_failed = true;
    event_base_loopbreak(bot->sittings.base);
}

static void drop_invitation(struct bot *bot)
{
    struct invitation *first = bot->invitations;
    DL_DELETE(bot->invitations, first);
    free(first);
}

static void decline(struct bot *bot, const struct invitation *invitation, const char *why)
{
    log_info("lobby %" PRId64 ": declining %s: %s", invitation->lobby, invitation->from, why);
    net_tell(&bot->net, "TELL %s :Sorry, %s.", invitation->from, why);
    net_tell(&bot->net, "DECLINE %" PRId64, invitation->lobby);
}

static void on_joined(void *context, struct reply *reply, const struct problem *failure)
{
    (void)reply;
    struct bot *bot = context;
    bot->is_joining = false;
    if (failure && bot->net.presence == ONLINE)
        decline(bot, bot->invitations, failure->text);
    drop_invitation(bot);
    answer_invitations(bot);
}

static bool check_invitation(const struct bot *bot, const struct invitation *invitation,
                             struct problem *why)
{
    const struct bot_options *options = bot->options;
    const struct announced_settings *settings = &invitation->settings;
    return terms_can_play(&settings->known, &settings->unknown, options->command, why) &&
           terms_allow(&options->terms, invitation->from, &settings->known, why) &&
           (sittings_count_games(&bot->sittings) < options->most_games ||
            refuse(why, ERROR_LIMIT, "I am busy; ask again when a game of mine is over"));
}

/* One at a time, so that each counts the games of those before it. Invitations that come with a
 * login wait for its end. */
static void answer_invitations(struct bot *bot)
{
    struct problem why;
    while (bot->invitations && !bot->is_joining && net_check_online(&bot->net, &why)) {
        const struct invitation *first = bot->invitations;
        bot->is_joining = check_invitation(bot, first, &why) &&
                          net_request(&bot->net, (struct completion){on_joined, bot}, &why,
                                      "JOIN %" PRId64, first->lobby);
        if (!bot->is_joining) {
            decline(bot, first, why.text);
            drop_invitation(bot);
        }
    }
}

static void on_event(void *context, const struct message *event)
{
    struct bot *bot = context;
    if (event->kind == MESSAGE_NOTICE)
        log_info("the server says: %s", event->text);
    if (event->kind == MESSAGE_TOURNAMENT && event->id == bot->options->tournament)
        bot->tournament_settings = event->tournament.settings;
    if (event->kind != MESSAGE_INVITED) {
        sittings_take_event(&bot->sittings, event);
        return;
    }
    struct invitation *invitation = memory_alloc(1, sizeof *invitation);
    invitation->lobby = event->id;
    invitation->settings = event->invited.settings;
    text_copy(invitation->from, sizeof invitation->from, event->invited.from);
    DL_APPEND(bot->invitations, invitation);
    answer_invitations(bot);
}

static void on_reply(void *context, const struct problem *refusal)
{
    (void)context;
    if (refusal)
        log_error("the server refused: %s", refusal->text);
}

/* The server repeats its lobbies and invitations at each login. */
static void forget_server(struct bot *bot)
{
    sittings_forget(&bot->sittings);
    while (bot->invitations)
        drop_invitation(bot);
}

static void catch_up(struct bot *bot)
{
    struct buffer place = {0};
    endpoint_write(&place, &bot->options->endpoint);
    log_info("waiting for invitations at %s as %s", place.bytes, bot->net.login.name);
    buffer_free(&place);
    sittings_catch_up(&bot->sittings);
    answer_invitations(bot);
}

/* Sends "VERB id", with any code. */
static void ask_to_enter(struct bot *bot, const char *verb, int64_t id, struct completion done)
{
    const char *code = bot->options->code;
    net_request(&bot->net, done, &(struct problem){0}, "%s %" PRId64 "%s%s", verb, id,
                code ? " code=" : "", code ? code : "");
}

static void on_change(void *context, enum net_change change, const struct problem *why)
{
    struct bot *bot = context;
    if (change == NET_LOST)
        log_error("reconnecting: %s", why->text);
    if (change == NET_LOST || change == NET_RETRYING)
        forget_server(bot);
    if (change == NET_BACK)
        catch_up(bot);
    /* If it has missed a round meanwhile, it has been withdrawn. */
    if (change == NET_BACK && bot->options->tournament)
        ask_to_enter(bot, "TOURNAMENT join", bot->options->tournament, (struct completion){0});
    if (change == NET_GAVE_UP)
        fail(bot, why);
}

static void on_entered(void *context, struct reply *reply, const struct problem *failure)
{
    (void)reply;
    struct bot *bot = context;
    if (failure && bot->net.presence == ONLINE)
        fail(bot, failure);
}

/* It enters no tournament in which it would have to give up every game. */
static void on_tournament(void *context, struct reply *reply, const struct problem *failure)
{
    struct bot *bot = context;
    const struct announced_settings *settings = &bot->tournament_settings;
    struct problem why;
    if (failure)
        on_entered(bot, reply, failure);
    else if (!terms_can_play(&settings->known, &settings->unknown, bot->options->command, &why))
        fail(bot, &why);
    else
        ask_to_enter(bot, "TOURNAMENT join", bot->options->tournament,
                     (struct completion){on_entered, bot});
}

static void on_opened(void *context, struct reply *reply, const struct problem *failure)
{
    (void)reply;
    struct bot *bot = context;
    int64_t lobby = bot->options->lobby;
    if (failure) {
        fail(bot, failure);
        return;
    }
    catch_up(bot);
    if (lobby && !sittings_find(&bot->sittings, lobby))
        ask_to_enter(bot, "JOIN", lobby, (struct completion){on_entered, bot});
    if (bot->options->tournament)
        ask_to_enter(bot, "TOURNAMENT watch", bot->options->tournament,
                     (struct completion){on_tournament, bot});
}

static void on_signal(void *base, int number)
{
    (void)number;
    event_base_loopbreak(base);
}

/* A mistyped command should not first come to light in somebody's game. */
static bool check_program(const struct bot_options *options, struct problem *problem)
{
    struct driver driver = {.command = options->command};
    struct rules rules = terms_usual_rules(&options->terms);
    bool has_started = driver_start(&driver, &rules, NULL, problem);
    driver_end(&driver, PROGRAM_END_MS);
    return has_started || refuse(problem, problem->code, "%s, given a %dx%d board, %s",
                                 options->command, rules.width, rules.height, problem->text);
}

static void start_thinkers(struct bot *bot, struct event_base *base)
{
    const struct bot_options *options = bot->options;
    const struct ai_program program = {PROGRAM_NAME, options->command};
    const struct ai_options pool = {
        .threads = options->threads,
        .table_mb = options->table_mb,
        .move_ms = options->move_ms,
        .programs = &program,
        .program_count = options->command != NULL,
    };
    bot->sittings = (struct sittings){
        .base = base,
        .net = &bot->net,
        .pool = ai_pool_new(base, &pool),
        .player = {options->skill.level, options->skill.exact, options->skill.seed, PROGRAM_NAME,
                   options->skill.rung},
        .most_games = options->most_games,
    };
    if (!options->command)
        bot->sittings.player.engine[0] = '\0';
    sittings_init(&bot->sittings);
}

static void start_connecting(struct bot *bot, struct event_base *base)
{
    const struct bot_options *options = bot->options;
    net_init(&bot->net, base, (struct net_handler){bot, on_event, on_reply, on_change},
             (struct login_handler){0});
    struct login *login = &bot->net.login;
    text_copy(login->wanted, sizeof login->wanted, options->name);
    login->bot = (struct bot_login){true, options->password, options->allows_cleartext};
    net_open(&bot->net, &(struct destination){SERVER_REMOTE, options->endpoint},
             (struct completion){on_opened, bot});
}

bool bot_run(const struct bot_options *options, struct problem *problem)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM};
    if (options->command && !check_program(options, problem))
        return false;
    struct event_base *base = event_base_new();
    if (!base)
        return refuse(problem, ERROR_LIMIT, "the system gives no event loop");
    struct bot bot = {options, .problem = problem};
    struct signals *signals = signals_watch(base, SIGNALS, COUNT_OF(SIGNALS), on_signal, base);
    start_thinkers(&bot, base);
    start_connecting(&bot, base);
    event_base_dispatch(base);

    bot.net.presence = OFFLINE;
    net_free(&bot.net);
    forget_server(&bot);
    sittings_free(&bot.sittings);
    ai_pool_free(bot.sittings.pool);
    signals_free(signals);
    event_base_free(base);
    return !bot.has_failed;
}
