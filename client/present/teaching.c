#include "client/present/teaching.h"

#include "client/present/coaching.h"
#include "client/present/describe.h"
#include "common/game/referee.h"
#include "common/game/threats.h"

static const char *const OPENING_MEANINGS[OPENING_COUNT] = {
    [OPENING_CENTER] = "The first stone goes in the centre.",
    [OPENING_PRO] = "The first stone goes in the centre, and the third at least three points away.",
    [OPENING_LONGPRO] = "The first stone goes in the centre, and the third at least four away.",
    [OPENING_SWAP] = "The first player places three stones, two black and one white.\n"
                     "The other then chooses a colour.",
    [OPENING_SWAP2] = "The first player places three stones, two black and one white. The other\n"
                      "chooses a colour, or places two more and lets the first player choose.",
    [OPENING_RIF] = "The first player places three stones at the centre, and the other chooses a\n"
                    "colour. After move 4, Black offers two fifth moves, and White picks one.",
    [OPENING_YAMAGUCHI] =
        "The first player places three stones at the centre, and names a number.\n"
        "The other chooses a colour. After move 4, Black offers that many fifth\n"
        "moves, and White picks one.",
    [OPENING_SOOSYRV8] =
        "The first player places three stones at the centre, and the other chooses a\n"
        "colour. White plays move 4 and names a number, and the other may swap.\n"
        "Black offers that many fifth moves, and White picks one.",
    [OPENING_TARAGUCHI10] =
        "The first five stones go in ever larger squares about the centre, and after\n"
        "each the other player may swap colours. After move 4, Black may instead offer\n"
        "ten fifth moves, of which White picks one.",
};

static const char FOULS[] =
    "\nBlack loses by a foul, unless the same stone makes five. White has none.\n"
    "  Double three: two open threes with one stone.\n"
    "  Double four: two fours with one stone.\n"
    "  Overline: six or more in a row. For White, that wins.\n"
    "Black's forbidden points are marked on the board.\n";

static const char THREATS[] =
    "\nA four makes five with one more stone, so block it at once.\n"
    "An open three, with room at both ends, becomes a four that cannot be blocked.\n"
    "To win, make two such threats with one stone. /learn teaches how.\n";

static void explain_line(struct buffer *out, const struct rules *rules)
{
    const struct rule_traits *traits = &RULE_TRAITS[rules->rule];
    buffer_printf(out,
                  "The players take turns to put a stone on an empty point. Stones never move.\n"
                  "The first with %d in a row wins: across, up or along a diagonal.\n",
                  rules->k);
    if (traits->exactness != EXACT_FOR_BLACK)
        buffer_printf(out, "A longer row %s.\n",
                      traits->exactness == EXACT_FOR_ALL ? "does not win" : "wins too");
    if (traits->both_ends_block)
        buffer_add(out, "Five with an opponent's stone at both ends do not win.\n");
    buffer_add(out,
               traits->allows_passes
                   ? "You may pass after move 3. Two passes in a row draw, as a full board does.\n"
                   : "A full board is a draw.\n");
    if (rules->players > MIN_PLAYERS)
        buffer_add(out,
                   "Whoever resigns drops out. Their stones stay, and the last one left wins.\n");
    if (traits->black_has_fouls)
        buffer_add(out, FOULS);
}

void teaching_explain_rules(struct page *page, const struct lobby *lobby)
{
    const struct settings *settings = &lobby->settings;
    struct buffer text = {0};
    describe_settings(&page->title, settings, &lobby->unknown_settings);
    if (*lobby->unknown_settings.rule)
        buffer_add(&text, "This rule is newer than this fiveline, which cannot explain it.\n");
    else
        explain_line(&text, &settings->rules);
    if (OPENING_MEANINGS[settings->opening])
        buffer_printf(&text, "\n%s\n", OPENING_MEANINGS[settings->opening]);
    if (settings->clock.base_ms > 0)
        buffer_add(&text, "\nWhoever runs out of time loses.\n");
    if (settings->rules.k == DEFAULT_K && settings->rules.players == MIN_PLAYERS)
        buffer_add(&text, THREATS);
    page_add_lines(page, text.bytes);
    buffer_free(&text);
}

void teaching_describe_puzzle(struct buffer *out, const struct exercise_message *told, int color)
{
    int moves = told->plies / 2 + 1;
    buffer_printf(out, "%s to move and win", describe_color(color));
    if (moves == 1)
        buffer_add(out, " at once.");
    else
        buffer_printf(out, ", by %s. The solver takes %d moves; any forced win will do.",
                      told->kind.index == PUZZLE_BY_FOURS ? "fours" : "threes and fours", moves);
}

void teaching_explain_move(struct exercise *exercise, const struct lobby *lobby, struct point at)
{
    buffer_clear(&exercise->reason);
    if (points_contain(&lobby->due.fouls, at))
        coaching_explain_foul(&exercise->reason, &lobby->board, at);
    else
        coaching_give_reason(&exercise->reason, lobby, at);
}

static bool find_four(const struct lobby *lobby, struct point at, int color, struct point *fifth)
{
    struct threats made = threats_through(&lobby->board, at, color);
    *fifth = made.items[0].next;
    return made.count > 0 && threat_is_four(&made.items[0]);
}

/* A defence that leaves the five to be made needs explaining, and one that threatens a warning. */
static void describe_defence(struct buffer *out, const struct lobby *lobby, struct point defence)
{
    const struct move *move = &lobby->moves[lobby->ply - 1];
    int opponent = BLACK + WHITE - move->color;
    struct point fifth;
    buffer_printf(out, "%s ", describe_color(opponent));
    if (find_four(lobby, move->at, move->color, &fifth) &&
        referee_foul(&lobby->board, fifth, opponent) != FOUL_NONE)
        buffer_printf(out, "may not block at %s, and ", describe_point(fifth).text);
    buffer_printf(out, point_is_pass(defence) ? "has to %s" : "answers %s",
                  describe_point(defence).text);
    if (board_get(&lobby->board, defence) == NO_STONE &&
        find_four(lobby, defence, opponent, &fifth))
        buffer_printf(out, ", threatening to win at %s", describe_point(fifth).text);
}

static void describe_wrong_move(struct buffer *out, const struct lobby *lobby,
                                const struct tried_message *told)
{
    const struct move *move = &lobby->moves[lobby->ply - 1];
    const struct points *line = &told->line;
    const char *opponent = describe_color(BLACK + WHITE - move->color);
    buffer_add(out, describe_point(move->at).text);
    if (!keyword_is_known(&told->result)) {
        buffer_printf(out, ": %s.", told->result.text);
    } else if (line->count == 0) {
        buffer_add(out, " does not win.");
    } else if (told->result.index == ATTEMPT_LOSES) {
        buffer_printf(out, " loses: %s wins %s ", opponent,
                      line->count == 1 ? "at" : "by force. The moves, in turn, are");
        describe_points(out, line->items, line->count);
        buffer_add(out, ".");
    } else {
        bool is_sure = told->result.index == ATTEMPT_ESCAPES;
        buffer_add(out, is_sure ? " lets the win go: " : " seems to let the win go: ");
        describe_defence(out, lobby, line->items[0]);
        buffer_add(out, is_sure ? "." : ", and then no forced win is found.");
    }
}

static void describe_hint(struct buffer *out, const struct lobby *lobby, const struct points *line)
{
    if (line->count == 0 || board_get(&lobby->board, line->items[0]) != NO_STONE) {
        buffer_add(out, "No forced win is found here.");
        return;
    }
    buffer_printf(out, "Try %s. ", describe_point(line->items[0]).text);
    coaching_give_reason(out, lobby, line->items[0]);
}

void teaching_explain_answer(struct exercise *exercise, const struct lobby *lobby,
                             const struct tried_message *told)
{
    struct buffer *out = &exercise->remark;
    buffer_clear(out);
    if (told->result.index == ATTEMPT_SHOWN) {
        describe_hint(out, lobby, &told->line);
    } else if (told->result.index == ATTEMPT_SOLVED) {
        buffer_add(out, told->line.count > 0 ? "You win!" : "That stops it!");
    } else if (told->result.index == ATTEMPT_FOUL) {
        buffer_printf(out, "%s That is a foul, and loses.", buffer_text(&exercise->reason));
    } else if (told->result.index == ATTEMPT_RIGHT && told->line.count > 0) {
        buffer_printf(out, "Good. %s ", buffer_text(&exercise->reason));
        describe_defence(out, lobby, told->line.items[0]);
        buffer_add(out, ".");
    } else {
        describe_wrong_move(out, lobby, told);
    }
}

void teaching_describe_state(struct buffer *out, const struct exercise *exercise,
                             const struct lobby *lobby)
{
    if (lobby->state == LOBBY_PLAYING && !lobby_is_my_turn(lobby)) {
        buffer_add(out, "The computer is thinking...");
        return;
    }
    buffer_add(out, buffer_text(&exercise->remark));
    if (lobby->state == LOBBY_PLAYING)
        buffer_printf(out, "%sYour move, as %s.", exercise->remark.length > 0 ? " " : "",
                      describe_color(exercise->color));
}
