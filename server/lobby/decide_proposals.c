/* Draws, undos and rematches, by agreement. */
#include "server/lobby/clock.h"
#include "server/lobby/decide_context.h"

enum { PROPOSALS_PER_TURN = 4 };

static bool check_rematch(const struct decide_context *context)
{
    const struct lobby *lobby = context->lobby;
    if (!decide_check_seated(context))
        return false;
    if (lobby->state == LOBBY_WAITING)
        return refuse(context->problem, ERROR_NOT_PLAYING, "no game has been played here yet");
    if (lobby->state == LOBBY_PLAYING)
        return refuse(context->problem, ERROR_ILLEGAL, "a rematch comes after the game's end");
    if (lobby_seats_of_kind(lobby, SEAT_EMPTY))
        return refuse(context->problem, ERROR_ILLEGAL,
                      "a player has left; a new game starts when the seat is taken");
    return true;
}

/* Of the seats, the one that moved last; NO_SEAT if none has. */
static int last_to_move(const struct lobby *lobby, seat_set seats)
{
    int last_seat = NO_SEAT;
    int last_move = -1;
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++) {
        int move = seat_in(seats, seat) ? game_last_move_by(&lobby->game, seat) : -1;
        if (move > last_move) {
            last_move = move;
            last_seat = seat;
        }
    }
    return last_seat;
}

static void start_rematch(const struct decide_context *context)
{
    /* From the colours before any swap, so that the players take turns to open. */
    const int *before = context->lobby->game.first_seats;
    int players = lobby_seat_count(context->lobby);
    int seats[MAX_PLAYERS + 1] = {0};
    for (int color = 1; color <= players; color++)
        seats[color] = before[color % players + 1];
    decide_start_game(context, seats);
}

static void take_back(const struct decide_context *context, int asker)
{
    int kept = game_last_move_by(&context->lobby->game, asker);
    struct undo undo = {kept,
                        clock_after_undo(context->lobby, asker, kept, context->moment->now_ms)};
    decision_add(context->decision, (struct change){CHANGE_UNDONE, .undo = undo});
}

static void carry_out(const struct decide_context *context, enum proposal what, int asker)
{
    if (what == PROPOSAL_REMATCH) {
        start_rematch(context);
    } else if (what == PROPOSAL_UNDO) {
        take_back(context, asker);
    } else {
        decide_stop_clock(context);
        decision_add(context->decision,
                     (struct change){CHANGE_ENDED, .outcome.reason = END_AGREED});
    }
}

/* Only a draw needs an AI's consent: it grants the others without a thought. */
static seat_set who_must_agree(const struct lobby *lobby, enum proposal what)
{
    if (what == PROPOSAL_DRAW)
        return lobby_seats_in_play(lobby);
    seat_set people = lobby_seats_of_kind(lobby, SEAT_HUMAN);
    return what == PROPOSAL_REMATCH ? people : people & lobby_seats_in_play(lobby);
}

static bool is_open(const struct lobby *lobby, enum proposal what)
{
    return lobby->proposal.agreed && lobby->proposal.what == what;
}

/* An AI only ever answers a draw, and that may have been withdrawn while it thought. */
static bool check_ai_is_answering(const struct decide_context *context)
{
    return context->request->player != NO_PLAYER || is_open(context->lobby, PROPOSAL_DRAW) ||
           refuse(context->problem, ERROR_STALE, "the draw is no longer on offer");
}

bool decide_ask(const struct decide_context *context)
{
    const struct lobby *lobby = context->lobby;
    enum proposal what = context->request->what;
    if (!(what == PROPOSAL_REMATCH ? check_rematch(context) : decide_check_playing(context)) ||
        !check_ai_is_answering(context))
        return false;
    if (lobby_is_tournament_game(lobby) && what != PROPOSAL_DRAW)
        return refuse(context->problem, ERROR_DENIED, "there is no %s in a tournament",
                      PROPOSAL_NAMES[what]);
    seat_set needed = who_must_agree(lobby, what);
    seat_set agreed = is_open(lobby, what) ? lobby->proposal.agreed : 0;
    seat_set asking = context->own & needed & ~agreed;
    int first = what == PROPOSAL_UNDO && !agreed ? last_to_move(lobby, asking) : seat_first(asking);
    if (first == NO_SEAT && !agreed)
        return refuse(context->problem, ERROR_ILLEGAL, "you have no move to take back");
    if (!agreed && lobby->seats[first].proposals >= PROPOSALS_PER_TURN)
        return refuse(context->problem, ERROR_LIMIT, "you have made %d proposals %s",
                      PROPOSALS_PER_TURN,
                      what == PROPOSAL_REMATCH ? "since the game's end" : "in this turn");

    for (int seat = first; asking; seat = seat_first(asking)) {
        decision_add(context->decision, (struct change){CHANGE_ASKED, seat, .what = what});
        asking &= ~seat_bit(seat);
    }
    if ((needed & ~(agreed | context->own)) == 0)
        carry_out(context, what, agreed ? lobby->proposal.asker : first);
    return true;
}

bool decide_decline(const struct decide_context *context)
{
    const struct lobby *lobby = context->lobby;
    seat_set invited =
        lobby_seats_invited(lobby) & lobby_seats_reserved_for(lobby, context->request->player);
    if (invited) {
        decision_add(context->decision,
                     (struct change){CHANGE_REFUSED, .seat = seat_first(invited)});
        return true;
    }
    bool is_over = lobby->state == LOBBY_OVER;
    if (!(is_over ? decide_check_seated(context) : decide_check_playing(context)) ||
        !check_ai_is_answering(context))
        return false;
    if (!lobby->proposal.agreed)
        return refuse(context->problem, ERROR_ILLEGAL, "nothing has been proposed");
    int seat = seat_first(is_over ? context->own : context->own & lobby_seats_in_play(lobby));
    decision_add(context->decision,
                 (struct change){CHANGE_DECLINED, seat, .what = lobby->proposal.what});
    return true;
}
