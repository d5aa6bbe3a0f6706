#include "server/engine/gomocup/opening_question.h"

#include "common/base/memory.h"
#include "common/game/referee.h"
#include "server/engine/gomocup/gomocup.h"

enum { FIRST_STONES = 3, SWAP2_ALL_STONES = 5, BY_THE_LIST = -1 };

static const struct opening_question QUESTIONS[] = {
    {"SWAP2BOARD", true, OPENING_SWAP2, .stones = BY_THE_LIST},
    {"YXSWAP2STEP1", false, OPENING_SWAP2, 0, ACTION_MOVE},
    {"YXSWAP2STEP2", false, OPENING_SWAP2, 3, ACTION_SWAP},
    {"YXSWAP2STEP3", false, OPENING_SWAP2, 5, ACTION_SWAP},
    {"YXSOOSORVSTEP1", false, OPENING_SOOSYRV8, 0, ACTION_MOVE},
    {"YXSOOSORVSTEP2", true, OPENING_SOOSYRV8, 3, ACTION_SWAP},
    {"YXSOOSORVSTEP3", true, OPENING_SOOSYRV8, 3, ACTION_MOVE},
    {"YXSOOSORVSTEP4", true, OPENING_SOOSYRV8, 4, ACTION_SWAP},
    {"YXSOOSORVSTEP5", true, OPENING_SOOSYRV8, 4, ACTION_OFFER},
    {"YXSOOSORVSTEP6", true, OPENING_SOOSYRV8, 4, ACTION_PICK},
};

static bool is_swap2board(const struct opening_question *question)
{
    return question->stones == BY_THE_LIST;
}

const struct opening_question *opening_question_find(const char *line)
{
    for (int i = 0; i < COUNT_OF(QUESTIONS); i++)
        if (gomocup_after(line, QUESTIONS[i].command))
            return &QUESTIONS[i];
    return NULL;
}

/* The manager does not say who swapped, which makes no difference to what follows. */
static struct action recall(const struct game *game, const struct points *stones, int offers)
{
    struct action action = {game_turn(game).kind, .choice = CHOICE_KEEP, .count = offers};
    if (action.kind == ACTION_MOVE)
        action.at = stones->items[game->ply];
    if (action.kind == ACTION_SWAP && game->opening == OPENING_SWAP2)
        action.choice = CHOICE_EXTEND;
    for (int i = 0; action.kind == ACTION_OFFER && i < offers; i++)
        action.offers[i] = stones->items[game->ply + i];
    return action;
}

bool opening_question_set_up(const struct opening_question *question, const struct rules *rules,
                             const struct points *stones, int offers, struct game *game,
                             struct problem *problem)
{
    game_init(game, rules, question->opening, NULL);
    int ply = question->stones;
    enum action_kind due = question->due;
    if (is_swap2board(question)) {
        ply = stones->count;
        due = ply == 0 ? ACTION_MOVE : ACTION_SWAP;
        if (ply != 0 && ply != FIRST_STONES && ply != SWAP2_ALL_STONES)
            return refuse(problem, ERROR_ILLEGAL, "SWAP2BOARD takes 0, 3 or 5 stones, not %d", ply);
    } else if (due == ACTION_PICK && stones->count > ply) {
        offers = stones->count - ply;
    } else if (ply > 0 && (stones->count != ply || due == ACTION_PICK)) {
        return refuse(problem, ERROR_ILLEGAL, "%s takes %d stones%s, not %d", question->command,
                      ply, due == ACTION_PICK ? " and the offers" : "", stones->count);
    }
    bool is_legal = opening_check(question->opening, rules, problem);
    while (is_legal && (game->ply < ply || game_turn(game).kind != due))
        is_legal = referee_play(game, recall(game, stones, offers), problem);
    return is_legal;
}

/* The stones on one line. To take black is to place no stone, and say SWAP. */
static void write_for_gomocup(const struct game *game, int first, struct buffer *out)
{
    const char *gap = "";
    for (int i = first; i < game->action_count; i++) {
        const struct past_action *action = &game->actions[i];
        if (action->kind == ACTION_MOVE) {
            buffer_printf(out, "%s%d,%d", gap, action->at.x, action->at.y);
            gap = " ";
        }
    }
    buffer_add(out, *gap ? "\n" : "SWAP\n");
}

static void write_offers(const struct action *action, struct buffer *out)
{
    buffer_add(out, "MESSAGE SOOSORV MOVE5 REFRESH\n");
    for (int i = 0; i < action->count; i++)
        buffer_printf(out, "MESSAGE SOOSORV MOVE5 %d %d\n", action->offers[i].x,
                      action->offers[i].y);
    buffer_add(out, "MESSAGE SOOSORV MOVE5 DONE\n");
}

/* In Swap2, YES means that it takes black; in Soosyrv, that it swaps. */
static void write_for_yixin(const struct game *game, int first, int ply, struct buffer *out)
{
    bool is_swap2 = game->opening == OPENING_SWAP2;
    const char *opening = is_swap2 ? "SWAP2" : "SOOSORV";
    for (int i = first; i < game->action_count; i++) {
        struct action action = game_action(game, i);
        if (action.kind == ACTION_OFFER) {
            write_offers(&action, out);
        } else if (action.kind == ACTION_SWAP && action.choice != CHOICE_EXTEND) {
            bool is_yes =
                is_swap2 ? game->seats[BLACK] == action.seat : action.choice == CHOICE_SWAP;
            buffer_printf(out, "MESSAGE %s SWAP%d %s\n", opening, ply == FIRST_STONES ? 1 : 2,
                          is_yes ? "YES" : "NO");
        } else if (action_is_move(&action)) {
            buffer_printf(out, "MESSAGE %s MOVE%d%s %d %d", opening, ++ply,
                          action.kind == ACTION_PICK ? "C" : "", action.at.x, action.at.y);
            if (i + 1 < game->action_count && game->actions[i + 1].kind == ACTION_COUNT)
                buffer_printf(out, " %d", game_action(game, i + 1).count);
            buffer_add(out, "\n");
        }
    }
}

/* After a decision, Yixin-Board asks for the next move separately. */
static bool ends_yixin_step(const struct action *action)
{
    return action->kind == ACTION_PICK ||
           (action->kind == ACTION_SWAP && action->choice != CHOICE_EXTEND);
}

void opening_question_answer(const struct opening_question *question, struct game *game,
                             struct search *search, struct skill skill, const struct limits *limits,
                             struct buffer *out)
{
    int seat = game_turn(game).seat;
    int first = game->action_count;
    int ply = game->ply;
    struct problem ignored;
    while (game_turn(game).seat == seat) {
        struct limits share = limits_share(limits, 2, limits->max_nodes);
        struct action action = engine_act(search, game, skill, &share);
        if (!referee_play(game, action, &ignored) ||
            (!is_swap2board(question) && ends_yixin_step(&action)))
            break;
    }
    if (is_swap2board(question))
        write_for_gomocup(game, first, out);
    else
        write_for_yixin(game, first, ply, out);
}
