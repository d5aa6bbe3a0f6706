#include "server/engine/gomocup/brain.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/game/referee.h"
#include "common/sys/thread.h"
#include "server/engine/gomocup/gomocup.h"
#include "server/engine/gomocup/info.h"
#include "server/engine/gomocup/opening_question.h"
#include "server/engine/gomocup/stone_list.h"

enum {
    /* Yixin-Board's levels set nodes and allow half an hour, but an opening is judged by time. */
    NODE_LIMITED_OPENING_MS = 3000,
};

/* `rest` is what follows the command on its line. */
typedef bool handler(struct brain *brain, const char *rest, struct buffer *out,
                     struct problem *problem);

struct brain {
    struct skill skill;
    size_t table_bytes;
    int64_t most_ms;
    const atomic_bool *stop;
    struct info info;
    struct search search;
    bool has_started;
    struct position position;

    handler *on_done; /* while a list of stones is coming */
    struct stone_list list;
    struct problem flaw; /* in the list; its text is empty while there is none */
    bool skips_list;     /* of a command that is not obeyed */

    const struct opening_question *question;
    int offers; /* the number after it */
};

struct brain *brain_new(struct skill skill, struct search search, int64_t most_ms,
                        const atomic_bool *stop)
{
    struct brain *brain = memory_alloc(1, sizeof *brain);
    brain->skill = skill;
    brain->search = search;
    brain->table_bytes = search.table_bytes;
    brain->most_ms = most_ms ? most_ms : INT64_MAX;
    brain->stop = stop;
    brain->info = info_default();
    return brain;
}

void brain_free(struct brain *brain)
{
    search_free(&brain->search);
    stone_list_free(&brain->list);
    free(brain);
}

static bool check_started(const struct brain *brain, struct problem *problem)
{
    return brain->has_started || refuse(problem, ERROR_NOT_PLAYING, "send START first");
}

static bool read_point(const char *text, struct point *at, struct problem *problem)
{
    int numbers[2];
    if (!gomocup_parse_numbers(text, 2, numbers))
        return refuse(problem, ERROR_SYNTAX, "expected x,y");
    *at = point_at(numbers[0], numbers[1]);
    return true;
}

/* INFO may come at any time, so it takes effect only when it is needed. */
static bool take_rule(struct brain *brain, struct problem *problem)
{
    enum rule rule;
    if (!info_rule(&brain->info, &rule, problem))
        return false;
    brain->position.board.rules.rule = rule;
    return true;
}

static struct limits take_limits(struct brain *brain, int64_t most_ms)
{
    info_fit_search(&brain->info, brain->table_bytes, &brain->search);
    int64_t ms =
        number_clamp(info_move_ms(&brain->info), 1, number_clamp(most_ms, 1, brain->most_ms));
    struct limits limits = limits_start((uint64_t)brain->info.nodes, ms, brain->stop);
    limits.saves_time = ms == info_clock_ms(&brain->info);
    return limits;
}

static void play(struct brain *brain, struct point at, struct buffer *out)
{
    position_play(&brain->position, at);
    buffer_printf(out, "%d,%d\n", at.x, at.y);
}

static bool think(struct brain *brain, const char *rest, struct buffer *out,
                  struct problem *problem)
{
    (void)rest;
    if (!take_rule(brain, problem) || !position_check_open(&brain->position, problem))
        return false;
    struct limits limits = take_limits(brain, INT64_MAX);
    play(brain, engine_move(&brain->search, &brain->position, brain->skill, &limits), out);
    return true;
}

static bool start_on(struct brain *brain, int width, int height, struct buffer *out,
                     struct problem *problem)
{
    struct rules rules = {RULE_FREESTYLE, width, height, DEFAULT_K, MIN_PLAYERS};
    struct problem ignored;
    if (!rules_check(&rules, &ignored))
        return refuse(problem, ERROR_BAD_OPTION,
                      "a %dx%d board is not supported; the size is from %d to %d", width, height,
                      DEFAULT_K, MAX_SIDE);
    position_init(&brain->position, &rules);
    stone_list_begin(&brain->list, &rules, true);
    brain->has_started = true;
    buffer_add(out, "OK\n");
    return true;
}

static bool on_start(struct brain *brain, const char *rest, struct buffer *out,
                     struct problem *problem)
{
    int sides[2];
    if (gomocup_parse_numbers(rest, 1, sides))
        return start_on(brain, sides[0], sides[0], out, problem);
    /* Yixin-Board gives the width and the height, but then each point as row,column. */
    if (gomocup_parse_numbers(rest, 2, sides))
        return start_on(brain, sides[1], sides[0], out, problem);
    return refuse(problem, ERROR_SYNTAX, "expected a size from %d to %d", DEFAULT_K, MAX_SIDE);
}

static bool on_rectstart(struct brain *brain, const char *rest, struct buffer *out,
                         struct problem *problem)
{
    int sides[2];
    if (!gomocup_parse_numbers(rest, 2, sides))
        return refuse(problem, ERROR_SYNTAX, "expected width,height");
    return start_on(brain, sides[0], sides[1], out, problem);
}

static bool on_restart(struct brain *brain, const char *rest, struct buffer *out,
                       struct problem *problem)
{
    (void)rest;
    const struct rules *rules = &brain->position.board.rules;
    return start_on(brain, rules->width, rules->height, out, problem);
}

static bool on_turn(struct brain *brain, const char *rest, struct buffer *out,
                    struct problem *problem)
{
    struct point at;
    if (!read_point(rest, &at, problem) ||
        (!point_is_pass(at) && !gomocup_check_empty(&brain->position.board, at, problem)))
        return false;
    position_play(&brain->position, at);
    return think(brain, "", out, problem);
}

static bool on_play(struct brain *brain, const char *rest, struct buffer *out,
                    struct problem *problem)
{
    struct point at;
    if (!read_point(rest, &at, problem) ||
        !gomocup_check_empty(&brain->position.board, at, problem))
        return false;
    play(brain, at, out);
    return true;
}

static bool on_takeback(struct brain *brain, const char *rest, struct buffer *out,
                        struct problem *problem)
{
    struct position *position = &brain->position;
    struct point at;
    if (!read_point(rest, &at, problem))
        return false;
    if (board_get(&position->board, at) > NO_STONE)
        board_set(&position->board, at, NO_STONE);
    else if (!point_is_pass(at))
        return gomocup_check_empty(&position->board, at, problem) &&
               refuse(problem, ERROR_ILLEGAL, "there is no stone at %d,%d", at.x, at.y);
    position->color = position_next_color(position, position->color);
    buffer_add(out, "OK\n");
    return true;
}

/* Only where black has fouls must the manager list the stones in order. */
static bool on_board(struct brain *brain, const char *rest, struct buffer *out,
                     struct problem *problem)
{
    struct position *position = &brain->position;
    enum rule rule;
    bool is_in_order = info_rule(&brain->info, &rule, problem) && rule_has_fouls(rule, BLACK);
    position->color = stone_list_paint(&brain->list, is_in_order, &position->board);
    return think(brain, rest, out, problem);
}

static bool on_yxboard(struct brain *brain, const char *rest, struct buffer *out,
                       struct problem *problem)
{
    (void)rest, (void)out, (void)problem;
    brain->position.color = stone_list_paint(&brain->list, true, &brain->position.board);
    return true;
}

static bool on_yxshowforbid(struct brain *brain, const char *rest, struct buffer *out,
                            struct problem *problem)
{
    (void)rest;
    if (!take_rule(brain, problem))
        return false;
    const struct board *board = &brain->position.board;
    buffer_add(out, "FORBID ");
    for (int i = 0; i < board->rules.width * board->rules.height; i++) {
        struct point at = point_at(i / board->rules.height, i % board->rules.height);
        if (board_get(board, at) == NO_STONE && referee_foul(board, at, BLACK) != FOUL_NONE)
            buffer_printf(out, "%02d%02d", at.x, at.y);
    }
    buffer_add(out, ".\n");
    return true;
}

static bool on_opening_question(struct brain *brain, const char *rest, struct buffer *out,
                                struct problem *problem)
{
    (void)rest;
    struct game game = {0};
    bool is_due = take_rule(brain, problem) &&
                  opening_question_set_up(brain->question, &brain->position.board.rules,
                                          &brain->list.points, brain->offers, &game, problem);
    if (is_due) {
        struct limits limits =
            take_limits(brain, brain->info.nodes ? NODE_LIMITED_OPENING_MS : INT64_MAX);
        opening_question_answer(brain->question, &game, &brain->search, brain->skill, &limits, out);
        brain->position.board = game.board;
        brain->position.color = game.ply % 2 ? WHITE : BLACK;
    }
    game_free(&game);
    return is_due;
}

enum list_kind { NO_LIST, LIST_OF_POINTS, LIST_WITH_OWNERS };

/* A command with a list is handled at the list's end. */
static bool begin(struct brain *brain, handler *handle, enum list_kind list, const char *rest,
                  struct buffer *out, struct problem *problem)
{
    if (list == NO_LIST)
        return check_started(brain, problem) && handle(brain, rest, out, problem);
    brain->on_done = handle;
    brain->flaw.text[0] = '\0';
    check_started(brain, &brain->flaw);
    stone_list_begin(&brain->list, &brain->position.board.rules, list == LIST_WITH_OWNERS);
    return true;
}

/* A list gets one answer, after DONE, however many of its lines are wrong. */
static bool continue_list(struct brain *brain, const char *line, struct buffer *out,
                          struct problem *problem)
{
    bool is_flawed = brain->flaw.text[0] != '\0';
    if (!gomocup_after(line, "DONE"))
        return is_flawed || stone_list_add(&brain->list, line, problem);
    handler *on_done = brain->on_done;
    brain->on_done = NULL;
    *problem = brain->flaw;
    return !is_flawed && on_done(brain, "", out, problem);
}

/* The commands that need no board, and cannot fail. */
static void obey_simple(struct brain *brain, const char *line, struct buffer *out)
{
    if (gomocup_after(line, "ABOUT")) {
        buffer_add(out, "name=\"fiveline\", version=\"" FIVELINE_VERSION "\"\n");
    } else if (gomocup_after(line, "YXSHOWINFO")) {
        int exponent = 0;
        while ((size_t)KB_BYTES << exponent < brain->table_bytes)
            exponent++;
        buffer_printf(out, "MESSAGE INFO MAX_THREAD_NUM %d\nMESSAGE INFO MAX_HASH_SIZE %d\n",
                      thread_count_cores(), exponent);
    } else if (gomocup_after(line, "YXHASHCLEAR")) {
        search_free(&brain->search);
    } else if (gomocup_after(line, "YXQUERYDATABASEALL")) { /* asked after every move */
        brain->skips_list = true;
    } else if (!gomocup_after(line, "YXSTOP")) {
        brain->skips_list = strncasecmp(line, "YX", strlen("YX")) == 0;
        buffer_add(out, "UNKNOWN no such command\n");
    }
}

static bool obey(struct brain *brain, const char *line, struct buffer *out, struct problem *problem)
{
    static const struct {
        const char *name;
        handler *handle;
        enum list_kind list;
    } COMMANDS[] = {
        {"RESTART", on_restart, NO_LIST},
        {"BEGIN", think, NO_LIST},
        {"TURN", on_turn, NO_LIST},
        {"PLAY", on_play, NO_LIST},
        {"TAKEBACK", on_takeback, NO_LIST},
        {"BOARD", on_board, LIST_WITH_OWNERS},
        {"YXBOARD", on_yxboard, LIST_WITH_OWNERS},
        {"YXSHOWFORBID", on_yxshowforbid, NO_LIST},
    };
    const char *rest;
    if ((rest = gomocup_after(line, "START")))
        return on_start(brain, rest, out, problem);
    if ((rest = gomocup_after(line, "RECTSTART")))
        return on_rectstart(brain, rest, out, problem);
    for (int i = 0; i < COUNT_OF(COMMANDS); i++)
        if ((rest = gomocup_after(line, COMMANDS[i].name)))
            return begin(brain, COMMANDS[i].handle, COMMANDS[i].list, rest, out, problem);
    if ((brain->question = opening_question_find(line))) {
        rest = gomocup_after(line, brain->question->command);
        if (!gomocup_parse_numbers(rest, 1, &brain->offers))
            brain->offers = 0;
        return begin(brain, on_opening_question,
                     brain->question->has_list ? LIST_OF_POINTS : NO_LIST, rest, out, problem);
    }
    obey_simple(brain, line, out);
    return true;
}

/* Several of Yixin-Board's commands are followed by points and DONE, and the others by nothing. */
static bool skip_list(struct brain *brain, const char *line)
{
    bool was_skipping = brain->skips_list;
    brain->skips_list = was_skipping && isdigit((unsigned char)*line);
    return brain->skips_list || (was_skipping && gomocup_after(line, "DONE"));
}

bool brain_hear(struct brain *brain, const char *line, struct buffer *out)
{
    if (gomocup_after(line, "END"))
        return false;
    if (line[strspn(line, " \t")] == '\0' || skip_list(brain, line))
        return true;
    const char *info = gomocup_after(line, "INFO");
    handler *handle = brain->on_done ? continue_list : obey;
    struct problem problem;
    if (info)
        info_read(&brain->info, info);
    else if (!handle(brain, line, out, &problem))
        brain_refuse(brain, &problem, out);
    return true;
}

void brain_refuse(struct brain *brain, const struct problem *problem, struct buffer *out)
{
    if (!brain->on_done)
        buffer_printf(out, "ERROR %s\n", problem->text);
    else if (brain->flaw.text[0] == '\0')
        brain->flaw = *problem;
}
