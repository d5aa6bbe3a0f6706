#include "server/ai/remote/action_text.h"

#include "common/protocol/plays.h"

void action_text_write(struct buffer *out, const struct action *action)
{
    if (action->kind == ACTION_OFFER)
        points_write(out, action->offers, action->count);
    else if (action->kind == ACTION_COUNT)
        buffer_printf(out, "%d", action->count);
    else if (action->kind == ACTION_SWAP)
        buffer_add(out, CHOICE_NAMES[action->choice]);
    else
        buffer_add(out, point_name(action->at).text);
}

bool action_text_read(const char *text, const struct game *game, struct action *action,
                      struct problem *problem)
{
    if (!text)
        return refuse(problem, ERROR_SYNTAX, "the action is missing");
    enum action_kind kind = game_turn(game).kind;
    if (kind == ACTION_OFFER)
        return plays_parse_offers(text, action, problem);
    if (kind != ACTION_MOVE)
        return plays_parse_option(text, action, problem);
    *action = action_move(point_pass());
    return point_parse(text, &action->at) ||
           refuse(problem, ERROR_SYNTAX, "a point looks like h8, not \"%s\"", text);
}
