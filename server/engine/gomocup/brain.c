#include "server/engine/gomocup/brain.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/game/referee.h"
#include "server/engine/gomocup/gomocup.h"
#include "server/engine/gomocup/info.h"

enum { SWAP2_FIRST_STONES = 3, SWAP2_ALL_STONES = 5 };

/* BOARD and SWAP2BOARD are followed by a list of stones, up to DONE. */
enum listing { LISTING_NONE, LISTING_BOARD, LISTING_SWAP2 };

struct brain {
    struct skill skill;
    size_t table_bytes;
    int64_t most_ms;
    struct info info;
    struct search search;
    bool has_started;
    struct position position;

    enum listing listing;
    struct board listed; /* after BOARD, its colours are GOMOCUP_OWN and GOMOCUP_OPPONENTS */
    struct point first_listed[SWAP2_ALL_STONES];
    struct problem flaw; /* in the list; its text is empty while there is none */
};

typedef bool handler(struct brain *brain, const char *rest, struct buffer *out,
                     struct problem *problem);

struct brain *brain_new(struct skill skill, struct search search, int64_t most_ms)
{
    struct brain *brain = memory_alloc(1, sizeof *brain);
    brain->skill = skill;
    brain->search = search;
    brain->table_bytes = search.table_bytes;
    brain->most_ms = most_ms;
    brain->info = info_default();
    return brain;
}

void brain_free(struct brain *brain)
{
    search_free(&brain->search);
    free(brain);
}

static bool check_started(const struct brain *brain, struct problem *problem)
{
    return brain->has_started || refuse(problem, ERROR_NOT_PLAYING, "send START first");
}

/* Reads x,y and, if `count` is 3, one more number. */
static bool read_point(const struct board *board, const char *text, int count, struct point *at,
                       int *third, struct problem *problem)
{
    int numbers[3] = {0};
    if (!gomocup_parse_numbers(text, count, numbers))
        return refuse(problem, ERROR_SYNTAX, "expected %s", count == 2 ? "x,y" : "x,y,owner");
    *at = point_at(numbers[0], numbers[1]);
    if (third)
        *third = numbers[2];
    return rules_contain(&board->rules, *at) ||
           refuse(problem, ERROR_OFF_BOARD, "%d,%d is off the board", at->x, at->y);
}

static bool check_empty(const struct board *board, struct point at, struct problem *problem)
{
    return board_get(board, at) == NO_STONE ||
           refuse(problem, ERROR_OCCUPIED, "%d,%d already has a stone", at.x, at.y);
}

/* INFO may come at any time, so it takes effect here. */
static bool prepare(struct brain *brain, struct limits *limits, struct problem *problem)
{
    int64_t ms = info_move_ms(&brain->info);
    *limits = limits_start(0, brain->most_ms && brain->most_ms < ms ? brain->most_ms : ms, NULL);
    size_t table_bytes = info_table_bytes(&brain->info, brain->table_bytes);
    if (brain->search.table_bytes != table_bytes) {
        search_free(&brain->search);
        brain->search.table_bytes = table_bytes;
    }
    enum rule rule;
    if (!info_rule(&brain->info, &rule, problem))
        return false;
    brain->position.board.rules.rule = rule;
    return position_check_open(&brain->position, problem);
}

static void play(struct brain *brain, struct point at, const char *end, struct buffer *out)
{
    position_play(&brain->position, at);
    buffer_printf(out, "%d,%d%s", at.x, at.y, end);
}

static bool think(struct brain *brain, struct buffer *out, struct problem *problem)
{
    struct limits limits;
    if (!prepare(brain, &limits, problem))
        return false;
    play(brain, engine_move(&brain->search, &brain->position, brain->skill, &limits), "\n", out);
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
    brain->has_started = true;
    buffer_add(out, "OK\n");
    return true;
}

static bool on_start(struct brain *brain, const char *rest, struct buffer *out,
                     struct problem *problem)
{
    int side;
    if (!gomocup_parse_numbers(rest, 1, &side))
        return refuse(problem, ERROR_SYNTAX, "expected a size from %d to %d", DEFAULT_K, MAX_SIDE);
    return start_on(brain, side, side, out, problem);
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

static bool on_begin(struct brain *brain, const char *rest, struct buffer *out,
                     struct problem *problem)
{
    (void)rest;
    return think(brain, out, problem);
}

static bool on_turn(struct brain *brain, const char *rest, struct buffer *out,
                    struct problem *problem)
{
    struct point at = point_pass();
    bool is_pass = strncmp(rest, "-1,-1", strlen("-1,-1")) == 0;
    if (!is_pass && !(read_point(&brain->position.board, rest, 2, &at, NULL, problem) &&
                      check_empty(&brain->position.board, at, problem)))
        return false;
    position_play(&brain->position, at);
    return think(brain, out, problem);
}

static bool on_play(struct brain *brain, const char *rest, struct buffer *out,
                    struct problem *problem)
{
    struct point at;
    if (!read_point(&brain->position.board, rest, 2, &at, NULL, problem) ||
        !check_empty(&brain->position.board, at, problem))
        return false;
    play(brain, at, "\n", out);
    return true;
}

static bool on_takeback(struct brain *brain, const char *rest, struct buffer *out,
                        struct problem *problem)
{
    struct position *position = &brain->position;
    struct point at;
    if (!read_point(&position->board, rest, 2, &at, NULL, problem))
        return false;
    if (board_get(&position->board, at) == NO_STONE)
        return refuse(problem, ERROR_ILLEGAL, "there is no stone at %d,%d", at.x, at.y);
    board_set(&position->board, at, NO_STONE);
    position->color = position_next_color(position, position->color);
    buffer_add(out, "OK\n");
    return true;
}

static bool list_stone(struct brain *brain, const char *line, struct problem *problem)
{
    struct board *board = &brain->listed;
    bool is_swap2 = brain->listing == LISTING_SWAP2;
    struct point at;
    int owner;
    if (!check_started(brain, problem) ||
        !read_point(board, line, is_swap2 ? 2 : 3, &at, &owner, problem) ||
        !check_empty(board, at, problem))
        return false;
    if (!is_swap2 && owner != GOMOCUP_OWN && owner != GOMOCUP_OPPONENTS)
        return refuse(problem, ERROR_BAD_OPTION, "a stone's owner is 1 or 2, not %d", owner);
    if (board->stones < SWAP2_ALL_STONES)
        brain->first_listed[board->stones] = at;
    board_set(board, at, is_swap2 ? BLACK + board->stones % 2 : owner);
    return true;
}

/* The protocol names no colours. The side to move is white if it has fewer stones. */
static bool finish_board(struct brain *brain, struct buffer *out, struct problem *problem)
{
    struct board *board = &brain->position.board;
    *board = brain->listed;
    int area = board->rules.width * board->rules.height;
    int own = 0;
    for (int i = 0; i < area; i++)
        own += board->colors[i] == GOMOCUP_OWN;
    int color = 2 * own < board->stones ? WHITE : BLACK;
    for (int i = 0; i < area; i++)
        if (board->colors[i] != NO_STONE)
            board->colors[i] =
                (uint8_t)(board->colors[i] == GOMOCUP_OWN ? color : BLACK + WHITE - color);
    brain->position.color = color;
    return think(brain, out, problem);
}

static void replay_swap2(const struct brain *brain, struct game *game)
{
    struct problem ignored;
    game_init(game, &brain->position.board.rules, OPENING_SWAP2, NULL);
    for (int i = 0; i < brain->listed.stones; i++) {
        if (i == SWAP2_FIRST_STONES)
            referee_play(game, (struct action){ACTION_SWAP, .choice = CHOICE_EXTEND}, &ignored);
        referee_play(game, action_move(brain->first_listed[i]), &ignored);
    }
}

/* Acts until it is the opponent's turn. To take black is to place no stone, and say SWAP. */
static void answer_swap2(struct brain *brain, struct game *game, const struct limits *limits,
                         struct buffer *out)
{
    int seat = game_turn(game).seat;
    int first_ply = game->ply;
    struct problem ignored;
    while (game_turn(game).seat == seat) {
        struct limits share = limits_share(limits, 2, 0);
        struct action action = engine_act(&brain->search, game, brain->skill, &share);
        if (!referee_play(game, action, &ignored))
            break;
        if (action.kind == ACTION_MOVE)
            play(brain, action.at, game_turn(game).seat == seat ? " " : "\n", out);
    }
    if (game->ply == first_ply)
        buffer_add(out, "SWAP\n");
}

static bool finish_swap2(struct brain *brain, struct buffer *out, struct problem *problem)
{
    int stones = brain->listed.stones;
    if (stones != 0 && stones != SWAP2_FIRST_STONES && stones != SWAP2_ALL_STONES)
        return refuse(problem, ERROR_ILLEGAL, "SWAP2BOARD takes 0, 3 or 5 stones, not %d", stones);
    if (!opening_check(OPENING_SWAP2, &brain->listed.rules, problem))
        return false;
    brain->position.board = brain->listed;
    brain->position.color = stones == 0 ? BLACK : WHITE;
    struct limits limits;
    if (!prepare(brain, &limits, problem))
        return false;
    struct game game;
    replay_swap2(brain, &game);
    answer_swap2(brain, &game, &limits, out);
    game_free(&game);
    return true;
}

/* A list gets one answer, after DONE, however many of its lines are wrong. */
static bool continue_list(struct brain *brain, const char *line, struct buffer *out,
                          struct problem *problem)
{
    bool is_flawed = brain->flaw.text[0] != '\0';
    if (!gomocup_after(line, "DONE")) {
        if (!is_flawed)
            list_stone(brain, line, &brain->flaw);
        return true;
    }
    bool is_board = brain->listing == LISTING_BOARD;
    brain->listing = LISTING_NONE;
    if (is_flawed)
        return refuse(problem, brain->flaw.code, "%s", brain->flaw.text);
    return check_started(brain, problem) &&
           (is_board ? finish_board(brain, out, problem) : finish_swap2(brain, out, problem));
}

static bool obey(struct brain *brain, const char *line, struct buffer *out, struct problem *problem)
{
    static const struct {
        const char *name;
        bool needs_start;
        handler *handle;
    } COMMANDS[] = {
        {"START", false, on_start},      {"RECTSTART", false, on_rectstart},
        {"RESTART", true, on_restart},   {"BEGIN", true, on_begin},
        {"TURN", true, on_turn},         {"PLAY", true, on_play},
        {"TAKEBACK", true, on_takeback},
    };
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        const char *rest = gomocup_after(line, COMMANDS[i].name);
        if (rest)
            return (!COMMANDS[i].needs_start || check_started(brain, problem)) &&
                   COMMANDS[i].handle(brain, rest, out, problem);
    }
    if (gomocup_after(line, "BOARD") || gomocup_after(line, "SWAP2BOARD")) {
        brain->listing = gomocup_after(line, "BOARD") ? LISTING_BOARD : LISTING_SWAP2;
        brain->flaw.text[0] = '\0';
        board_init(&brain->listed, &brain->position.board.rules);
    } else if (gomocup_after(line, "ABOUT")) {
        buffer_add(out, "name=\"fiveline\", version=\"" FIVELINE_VERSION "\"\n");
    } else {
        buffer_add(out, "UNKNOWN no such command\n");
    }
    return true;
}

bool brain_hear(struct brain *brain, const char *line, struct buffer *out)
{
    if (gomocup_after(line, "END"))
        return false;
    if (line[strspn(line, " \t")] == '\0')
        return true;
    const char *info = gomocup_after(line, "INFO");
    handler *handle = brain->listing == LISTING_NONE ? obey : continue_list;
    struct problem problem;
    if (info)
        info_read(&brain->info, info);
    else if (!handle(brain, line, out, &problem))
        buffer_printf(out, "ERROR %s\n", problem.text);
    return true;
}
