/* TOURNAMENT: finding the one that is meant, and whatever changes it. */
#include <inttypes.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/sys/now.h"
#include "common/text/text.h"
#include "server/command/bans.h"
#include "server/command/chat.h"
#include "server/command/command_job.h"
#include "server/command/quota.h"
#include "server/command/seating.h"
#include "server/command/secrets.h"
#include "server/command/tournament_order.h"
#include "server/director/director.h"
#include "server/director/loading.h"
#include "server/director/news.h"
#include "server/room/code.h"
#include "server/room/members.h"

#define CREATE_KEYS "system rounds pause " RULES_KEYS " opening clock private rated"

static bool check_quota(const struct command_request *request, int count, const char *verb)
{
    int limit = request->server->config->limits.tournaments;
    return limit == 0 || count < limit ||
           refuse(request->problem, ERROR_LIMIT, "you may %s at most %d tournaments at once", verb,
                  limit);
}

static bool check_may_organise(const struct command_request *request)
{
    int count = 0;
    for (const struct director *each = request->server->directors.by_id; each; each = each->hh.next)
        count += each->tournament.organiser == request->player->id &&
                 tournament_state(&each->tournament) != LOBBY_OVER;
    const struct budget *budget = session_budget(request->session);
    return silence_check(request->player, request->problem) &&
           check_quota(request, count, "organise") &&
           budget_check(budget, COST_TOURNAMENTS, 1, request->problem) &&
           budget_check(budget, COST_DISK_BYTES, 0, request->problem);
}

static bool read_schedule(const struct line *line, struct tournament *tournament,
                          struct problem *problem)
{
    int system = SYSTEM_SWISS;
    if (!line_read_keyword(line, "system", SYSTEM_NAMES, SYSTEM_COUNT, &system, problem) ||
        !pause_parse(line_value(line, "pause"), &tournament->pause_seconds, problem))
        return false;
    tournament->system = (enum system)system;
    tournament->rounds = system == SYSTEM_SWISS ? DEFAULT_ROUNDS : 0;
    if (system == SYSTEM_ROUND_ROBIN && line_value(line, "rounds"))
        return refuse(problem, ERROR_BAD_OPTION,
                      "a round robin takes no rounds=: everyone meets everyone once");
    return line_read_int(line, "rounds", 1, MAX_ROUNDS, &tournament->rounds, problem);
}

static bool read_game(const struct line *line, struct settings *settings, struct problem *problem)
{
    if (!settings_read(line, settings, problem))
        return false;
    if (settings->rules.players != 2)
        return refuse(problem, ERROR_BAD_OPTION, "a tournament's games are between two players");
    return settings->clock.base_ms > 0 ||
           refuse(problem, ERROR_BAD_OPTION, "a tournament needs a clock, such as clock=5+3");
}

static bool create(const struct command_request *request)
{
    const char *title = request->line->text ? request->line->text : "";
    struct tournament tournament = {.organiser = request->player->id,
                                    .changed_unix_seconds = now_unix_seconds()};
    if (text_count_characters(title) > MAX_TITLE_CHARACTERS)
        return refuse(request->problem, ERROR_TOO_LONG, "a title is at most %d characters",
                      MAX_TITLE_CHARACTERS);
    if (!read_schedule(request->line, &tournament, request->problem) ||
        !read_game(request->line, &tournament.settings, request->problem) ||
        !check_may_organise(request) || !quota_check_new_lobby(request, &tournament.settings))
        return false;
    title += text_span(title, true);
    text_copy(tournament.title, TITLE_BYTES, *title ? title : DEFAULT_TITLE);
    text_copy(tournament.organiser_name, NAME_BYTES, request->player->name);
    if (tournament.settings.is_private)
        code_make(tournament.code);
    director_open(&request->server->directors, &tournament, request->session);
    return true;
}

static bool submit(const struct command_request *request, struct director *director,
                   const struct tournament_request *asked)
{
    if (!budget_check_reserve(session_budget(request->session), COST_DISK_BYTES, request->problem))
        return false;
    director_submit(director, asked, request->session);
    return true;
}

/* An administrator may do whatever an organiser may. */
static int64_t acting_player(const struct command_request *request)
{
    return server_is_admin(request->server, request->player) ? NO_PLAYER : request->player->id;
}

static bool organise(const struct command_request *request, struct director *director,
                     const struct order *order)
{
    struct tournament_request asked = order->request;
    asked.player = acting_player(request);
    return tournament_check_organiser(&director->tournament, asked.player, request->problem) &&
           (asked.kind != tournament_add_ai ||
            ai_check_rules(&asked.who.ai, &director->tournament.settings.rules,
                           request->problem)) &&
           submit(request, director, &asked);
}

static bool take_part(const struct command_request *request, struct director *director,
                      const struct order *order)
{
    const struct player *player = request->player;
    const struct tournament *tournament = &director->tournament;
    struct tournament_request asked = {
        order->request.kind, player->id,
        .who = {SEAT_HUMAN, player->id, .is_bot = player->is_bot,
                .rating = members_rating(player, &tournament->settings)},
        .is_account = player->is_account};
    text_copy(asked.who.name, NAME_BYTES, player->name);
    return (asked.kind != tournament_enter || tournament_is_entered_by(tournament, player->id) ||
            check_quota(request, player->tournaments, "play in")) &&
           submit(request, director, &asked);
}

static bool say(const struct command_request *request, struct director *director,
                const struct order *order)
{
    if (!tournament_check_organiser(&director->tournament, acting_player(request),
                                    request->problem) ||
        !chat_take_turn(request))
        return false;
    news_say(director, request->player, order->text);
    session_ok(request->session);
    return true;
}

static bool watch(const struct command_request *request, struct director *director,
                  const struct order *order)
{
    (void)order;
    struct buffer line = {0};
    news_watch(director, request->session);
    news_write(&line, director, request->player->id);
    session_answer(request->session, &line);
    buffer_free(&line);
    session_ok(request->session);
    return true;
}

static const struct subcommand {
    const char *name;
    const char *usage;
    const char *keys;
    const char *needed_key;
    order_handler *run; /* NULL if it names no tournament */
    tournament_decider *kind;
} SUBCOMMANDS[] = {
    {"create", "system=swiss|roundrobin [rounds=5] [pause=30|manual] clock=5+3 [options] :title",
     CREATE_KEYS, NULL, NULL, NULL},
    {"list", "[over=no] [after=N]", "over after", NULL, NULL, NULL},
    {"join", "N [code=CODE]", "code", NULL, take_part, tournament_enter},
    {"leave", "N", "", NULL, take_part, tournament_withdraw},
    {"watch", "N [code=CODE]", "code", NULL, watch, NULL},
    {"standings", "N [code=CODE]", "code", NULL, tournament_send_standings, NULL},
    {"games", "N [round=N] [after=N] [code=CODE]", "code round after", NULL, tournament_send_games,
     NULL},
    {"export", "N format=csv|trf|sgf [after=N] [code=CODE]", "code format after", "format",
     tournament_export, NULL},
    {"start", "N [round=N]", "round", NULL, organise, tournament_start_round},
    {"addai", "N [level=1..10] [skill=1..25] [engine=NAME]", "level skill engine", NULL, organise,
     tournament_add_ai},
    {"remove", "N name=NAME", "name", "name", organise, tournament_remove},
    {"correct", "N name=NAME result=win|draw|loss [round=N]", "name result round", "name", organise,
     tournament_correct},
    {"say", "N :text", "", NULL, say, NULL},
    {"end", "N", "", NULL, organise, tournament_cut_short},
};

static const struct subcommand *find_subcommand(const char *word, struct problem *problem)
{
    const char *names[COUNT_OF(SUBCOMMANDS)];
    for (int i = 0; i < COUNT_OF(SUBCOMMANDS); i++)
        names[i] = SUBCOMMANDS[i].name;
    int found = words_find(names, COUNT_OF(names), word);
    if (found >= 0)
        return &SUBCOMMANDS[found];
    struct buffer choices = {0};
    words_list(&choices, names, COUNT_OF(names));
    problem_describe(problem, ERROR_SYNTAX, "TOURNAMENT is followed by %s", choices.bytes);
    buffer_free(&choices);
    return NULL;
}

static bool check_shape(const struct line *line, const struct subcommand *subcommand, int64_t *id,
                        struct problem *problem)
{
    bool has_text = line->text && *line->text;
    bool is_create = strcmp(subcommand->name, "create") == 0;
    bool fits =
        (subcommand->run ? number_parse(line->words[1], 0, INT64_MAX, id) : !line->words[1]) &&
        (is_create || has_text == (subcommand->run == say)) &&
        (!subcommand->needed_key || line_value(line, subcommand->needed_key));
    return (fits || refuse(problem, ERROR_SYNTAX, "write it as: TOURNAMENT %s %s", subcommand->name,
                           subcommand->usage)) &&
           line_check_keys(line, subcommand->keys, problem);
}

static bool read_order(const struct command_request *request, const struct subcommand *subcommand,
                       struct order *order)
{
    const struct line *line = request->line;
    struct problem *problem = request->problem;
    const char *name = line_value(line, "name");
    int format = EXPORT_CSV;
    int result = words_find(RESULT_NAMES, RESULT_COUNT, line_value(line, "result"));
    if ((name && !name_check(name, problem)) || (line->text && !chat_check_length(request)) ||
        !line_read_int(line, "round", 1, MAX_ROUNDS, &order->request.round, problem) ||
        !line_read_number(line, "after", 0, INT64_MAX, &order->after, problem) ||
        !line_read_keyword(line, "format", EXPORT_FORMAT_NAMES, EXPORT_FORMAT_COUNT, &format,
                           problem))
        return false;
    order->request.kind = subcommand->kind;
    order->request.result = result < 0 ? RESULT_ABSENT : (enum result)result;
    order->format = (enum export_format)format;
    text_copy(order->request.who.name, NAME_BYTES, name);
    text_copy(order->code, sizeof order->code, line_value(line, "code"));
    text_copy(order->text, sizeof order->text, line->text);
    return subcommand->kind != tournament_add_ai || seating_read_ai(request, &order->request.who);
}

static bool check_code(const struct command_request *request, const struct tournament *tournament,
                       const char *typed)
{
    if (tournament_is_known_to(tournament, request))
        return true;
    if (*typed && !guess_begin(request->session, request->problem))
        return false;
    if (!code_matches(tournament->code, typed))
        return refuse(request->problem, ERROR_DENIED, "tournament %" PRId64 " is private, and %s",
                      tournament->id, *typed ? "that is not its code" : "needs its code");
    guess_was_right(request->session);
    return true;
}

struct lookup {
    struct command_job job;
    struct directors *directors; /* not for the store's thread */
    order_handler *run;
    struct order order;
    struct tournament tournament;
};

static bool run_order(const struct command_request *request, const struct lookup *lookup)
{
    struct director *director = director_by_id(lookup->directors, lookup->tournament.id);
    return check_code(request, &director->tournament, lookup->order.code) &&
           lookup->run(request, director, &lookup->order);
}

static bool load(struct command_job *job, struct database *database)
{
    struct tournament *tournament = &((struct lookup *)job)->tournament;
    bool is_filed;
    if (!tournament_load(database, tournament->id, tournament, &is_filed, &job->problem))
        return false;
    if (is_filed)
        return true;
    /* It was created just after it was asked for. */
    tournament_free(tournament);
    return refuse(&job->problem, ERROR_NOT_FOUND, "there is no tournament %" PRId64,
                  tournament->id);
}

static void restore(struct command_job *job)
{
    struct lookup *lookup = (struct lookup *)job;
    if (director_by_id(lookup->directors, lookup->tournament.id))
        tournament_free(&lookup->tournament);
    else
        director_restore(lookup->directors, &lookup->tournament, true);
}

static void resume(struct command_job *job)
{
    struct command_request request = seating_resume(job->session, &job->problem);
    if (!run_order(&request, (struct lookup *)job))
        session_refuse(job->session, &job->problem);
}

static bool run_tournament(const struct command_request *request)
{
    const struct subcommand *subcommand =
        find_subcommand(request->line->words[0], request->problem);
    struct lookup lookup = {{.run = load, .apply = restore, .finish = resume},
                            .directors = &request->server->directors};
    if (!subcommand ||
        !check_shape(request->line, subcommand, &lookup.tournament.id, request->problem))
        return false;
    if (strcmp(subcommand->name, "create") == 0)
        return create(request);
    if (!read_order(request, subcommand, &lookup.order))
        return false;
    if (!subcommand->run)
        return tournament_send_list(request, lookup.order.after);
    lookup.run = subcommand->run;
    const struct director *director = director_by_id(lookup.directors, lookup.tournament.id);
    if (director && director->is_stored)
        return run_order(request, &lookup);
    command_job_start(memory_copy(&lookup, 1, sizeof lookup), request->session, JOB_READS);
    return true;
}

const struct command COMMAND_TOURNAMENT = {
    .verb = "TOURNAMENT",
    .run = run_tournament,
    .access = FOR_PLAYERS,
    .words = {WORD_ANY, WORD_OPTIONAL_ANY, WORD_OPTIONAL_TEXT},
    .keys = NULL,
    .usage =
        "create|list|join|leave|watch|standings|games|export|start|addai|remove|correct|say|end"
        " [N] [options]",
    .help = "Play in a Swiss or a round robin, or run one.",
};
