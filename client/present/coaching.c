#include "client/present/coaching.h"

#include <stdlib.h>

#include "client/present/describe.h"
#include "common/base/memory.h"
#include "common/game/renju.h"

enum { MOST_NAMED = 4 }; /* of one colour's threats */

static const char *const FORKS[] = {[FORK_DOUBLE_THREE] = "a double three",
                                    [FORK_FOUR_THREE] = "a four-three",
                                    [FORK_DOUBLE_FOUR] = "a double four"};

static void describe_count(struct buffer *out, int stones)
{
    static const char *const WORDS[] = {[2] = "two", "three", "four", "five", "six", "seven"};
    if (stones >= 2 && stones < COUNT_OF(WORDS))
        buffer_add(out, WORDS[stones]);
    else
        buffer_printf(out, "run of %d", stones);
}

static void describe_ends(struct buffer *out, const struct threat *threat)
{
    buffer_printf(out, ", %s to %s", describe_point(threat->from).text,
                  describe_point(threat->to).text);
}

static void describe_threat(struct buffer *out, const struct rules *rules,
                            const struct threat *threat)
{
    static const char *const STARTS[THREAT_KIND_COUNT] = {"an open ", "a ", "an open ",
                                                          "a broken "};
    int stones = rules->k - (threat_is_four(threat) ? 1 : 2);
    if (stones == 2 && threat->kind == THREAT_KIND_FOUR) {
        buffer_add(out, "two in a line");
    } else {
        buffer_add(out, STARTS[threat->kind]);
        describe_count(out, stones);
    }
    describe_ends(out, threat);
}

static void list_threats(struct buffer *out, const struct rules *rules,
                         const struct threats *threats)
{
    for (int i = 0; i < threats->count && i < MOST_NAMED; i++) {
        buffer_add(out, i > 0 ? ", and " : "");
        describe_threat(out, rules, &threats->items[i]);
    }
    if (threats->count > MOST_NAMED)
        buffer_add(out, ", and more");
}

/* They are all one colour's. The forks have names only in five in a row. */
static void describe_together(struct buffer *out, const struct rules *rules,
                              const struct threats *threats)
{
    enum fork fork = threats_fork(threats);
    if (fork != FORK_NONE && rules->k == DEFAULT_K)
        buffer_printf(out, "%s: ", FORKS[fork]);
    list_threats(out, rules, threats);
}

/* Of that colour's, or of all but that colour's. */
static struct threats select_threats(const struct threats *threats, int color, bool is_own)
{
    struct threats chosen = {0};
    for (int i = 0; i < threats->count; i++)
        if ((threats->items[i].color == color) == is_own)
            chosen.items[chosen.count++] = threats->items[i];
    return chosen;
}

void coaching_describe_threats(struct buffer *out, const struct rules *rules,
                               const struct threats *threats)
{
    size_t start = out->length;
    for (int color = 1; color <= MAX_PLAYERS; color++) {
        struct threats own = select_threats(threats, color, true);
        if (own.count == 0)
            continue;
        buffer_printf(out, "%s%s has ", out->length > start ? " " : "", describe_color(color));
        describe_together(out, rules, &own);
        buffer_add(out, ".");
    }
}

/* In an opening, a player may be placing the other's stone. */
static int color_on_turn(const struct lobby *lobby)
{
    return lobby->settings.rules.players == MIN_PLAYERS ? lobby_color_after(lobby, lobby->ply)
                                                        : lobby_color_of(lobby, lobby->due.seat);
}

static bool needs_two_blocks(const struct threats *threats)
{
    for (int i = 0; i < threats->count && threat_is_four(&threats->items[i]); i++)
        if (threats->items[i].kind == THREAT_KIND_OPEN_FOUR ||
            !point_equal(threats->items[i].next, threats->items[0].next))
            return true;
    return false;
}

void coaching_advise(struct buffer *out, const struct lobby *lobby, const struct threats *threats)
{
    struct threats own = select_threats(threats, color_on_turn(lobby), true);
    struct threats rivals = select_threats(threats, color_on_turn(lobby), false);
    struct point block = rivals.items[0].next;
    if (own.count > 0 && threat_is_four(&own.items[0]))
        buffer_printf(out, " You win at %s.", describe_point(own.items[0].next).text);
    else if (needs_two_blocks(&rivals))
        buffer_add(out, " One stone cannot block that.");
    else if (rivals.count > 0 && threat_is_four(&rivals.items[0]))
        buffer_printf(out, " Block %s%s.", describe_point(block).text,
                      points_contain(&lobby->due.fouls, block) ? "? It is forbidden" : "");
    else if (own.count > 0)
        buffer_printf(out, " Extend yours at %s.", describe_point(own.items[0].next).text);
    else if (rivals.count > 1)
        buffer_add(out, " Look for a stone that stops them all.");
    else if (rivals.count == 1)
        buffer_add(out, " Block it now, or it will be too late.");
}

static bool still_stands(const struct threat *threat, const struct threats *threats)
{
    for (int i = 0; i < threats->count; i++)
        if (point_equal(threats->items[i].from, threat->from) &&
            point_equal(threats->items[i].to, threat->to))
            return true;
    return false;
}

/* The strongest of the others' threats that the stone ends. */
static bool find_blocked(const struct board *board, struct point at, int color,
                         struct threat *blocked)
{
    struct board *after = memory_copy(board, 1, sizeof *board);
    board_set(after, at, color);
    struct threats before = threats_find(board, NO_STONE);
    struct threats left = threats_find(after, NO_STONE);
    free(after);
    for (int i = 0; i < before.count; i++) {
        *blocked = before.items[i];
        if (blocked->color != color && !still_stands(blocked, &left))
            return true;
    }
    return false;
}

static void describe_quiet_move(struct buffer *out, const struct lobby *lobby, struct point at,
                                int color)
{
    const struct rules *rules = &lobby->settings.rules;
    int rival = color % rules->players + 1;
    struct threats spoilt = threats_through(&lobby->board, at, rival);
    if (spoilt.count == 0) {
        buffer_add(out, "It is a quiet move, to prepare threats for later");
        return;
    }
    buffer_printf(out, "It takes the point where %s would make ", describe_color(rival));
    describe_together(out, rules, &spoilt);
}

void coaching_give_reason(struct buffer *out, const struct lobby *lobby, struct point at)
{
    const struct board *board = &lobby->board;
    int color = color_on_turn(lobby);
    if (board_line_through(board, at, color, NULL)) {
        buffer_printf(out, "It makes %d in a row.", board->rules.k);
        return;
    }
    struct threats made = threats_through(board, at, color);
    struct threat blocked;
    bool blocks = find_blocked(board, at, color, &blocked);
    if (blocks) {
        buffer_add(out, "It blocks ");
        describe_threat(out, &board->rules, &blocked);
    }
    if (made.count > 0) {
        buffer_add(out, blocks ? ", and makes " : "It makes ");
        describe_together(out, &board->rules, &made);
    }
    if (!blocks && made.count == 0)
        describe_quiet_move(out, lobby, at, color);
    buffer_add(out, ".");
}

static struct threat find_overline(const struct board *board, struct point at)
{
    struct run longest = {0};
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        struct run run = board_run(board, at, DIRECTIONS[i], BLACK);
        longest = run.length > longest.length ? run : longest;
    }
    return (struct threat){.color = BLACK,
                           .from = longest.start,
                           .to = point_step(longest.start, longest.direction, longest.length - 1)};
}

struct threats coaching_explain_foul(struct buffer *out, const struct board *board, struct point at)
{
    enum foul foul = renju_foul(board, at);
    struct threats lines = {0};
    if (foul == FOUL_NONE)
        return lines;
    buffer_printf(out, "%s would make ", describe_point(at).text);
    if (foul == FOUL_OVERLINE) {
        lines.items[lines.count++] = find_overline(board, at);
        buffer_add(out, "an overline: more than five in a row");
        describe_ends(out, &lines.items[0]);
    } else {
        struct threats made = threats_through(board, at, BLACK);
        for (int i = 0; i < made.count; i++)
            if (threat_is_four(&made.items[i]) == (foul == FOUL_DOUBLE_FOUR))
                lines.items[lines.count++] = made.items[i];
        buffer_printf(out, "a %s%s", FOUL_NAMES[foul], lines.count > 0 ? ": " : "");
        list_threats(out, &board->rules, &lines);
    }
    buffer_add(out, ".");
    return lines;
}
