/* Draws, undos and rematches, by agreement. */
#include "server/lobby/hearing.h"

static bool check_rematch(const struct hearing *hearing)
{
    const struct lobby *lobby = hearing->lobby;
    if (!hearing_check_seated(hearing))
        return false;
    if (lobby->state == LOBBY_WAITING)
        return refuse(hearing->problem, ERROR_NOT_PLAYING, "no game has been played here yet");
    if (lobby->state == LOBBY_PLAYING)
        return refuse(hearing->problem, ERROR_ILLEGAL, "a rematch comes after the game's end");
    if (lobby_seats_of_kind(lobby, SEAT_EMPTY))
        return refuse(hearing->problem, ERROR_ILLEGAL,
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

static void start_rematch(const struct hearing *hearing)
{
    /* From the colours before any swap, so that the players take turns to open. */
    const int *before = hearing->lobby->game.first_seats;
    int players = lobby_seat_count(hearing->lobby);
    int seats[MAX_PLAYERS + 1] = {0};
    for (int color = 1; color <= players; color++)
        seats[color] = before[color % players + 1];
    hearing_start_game(hearing, seats);
}

static void carry_out(const struct hearing *hearing, enum proposal what, int asker)
{
    if (what == PROPOSAL_REMATCH) {
        start_rematch(hearing);
        return;
    }
    hearing_stop_clock(hearing);
    if (what == PROPOSAL_DRAW)
        decision_add(hearing->decision,
                     (struct lobby_event){EVENT_ENDED, .outcome.reason = END_AGREED});
    else
        decision_add(hearing->decision,
                     (struct lobby_event){EVENT_UNDONE, .actions_kept = game_last_move_by(
                                                            &hearing->lobby->game, asker)});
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
static bool check_ai_is_answering(const struct hearing *hearing)
{
    return hearing->request->player != NO_PLAYER || is_open(hearing->lobby, PROPOSAL_DRAW) ||
           refuse(hearing->problem, ERROR_STALE, "the draw is no longer on offer");
}

bool decide_ask(const struct hearing *hearing)
{
    const struct lobby *lobby = hearing->lobby;
    enum proposal what = hearing->request->what;
    if (!(what == PROPOSAL_REMATCH ? check_rematch(hearing) : hearing_check_playing(hearing)) ||
        !check_ai_is_answering(hearing))
        return false;
    seat_set needed = who_must_agree(lobby, what);
    seat_set agreed = is_open(lobby, what) ? lobby->proposal.agreed : 0;
    seat_set asking = hearing->own & needed & ~agreed;
    int first = what == PROPOSAL_UNDO && !agreed ? last_to_move(lobby, asking) : seat_first(asking);
    if (first == NO_SEAT && !agreed)
        return refuse(hearing->problem, ERROR_ILLEGAL, "you have no move to take back");

    for (int seat = first; asking; seat = seat_first(asking)) {
        decision_add(hearing->decision, (struct lobby_event){EVENT_ASKED, seat, .what = what});
        asking &= ~seat_bit(seat);
    }
    if ((needed & ~(agreed | hearing->own)) == 0)
        carry_out(hearing, what, agreed ? lobby->proposal.asker : first);
    return true;
}

bool decide_decline(const struct hearing *hearing)
{
    const struct lobby *lobby = hearing->lobby;
    bool is_over = lobby->state == LOBBY_OVER;
    if (!(is_over ? hearing_check_seated(hearing) : hearing_check_playing(hearing)) ||
        !check_ai_is_answering(hearing))
        return false;
    if (!lobby->proposal.agreed)
        return refuse(hearing->problem, ERROR_ILLEGAL, "nothing has been proposed");
    int seat = seat_first(is_over ? hearing->own : hearing->own & lobby_seats_in_play(lobby));
    decision_add(hearing->decision,
                 (struct lobby_event){EVENT_DECLINED, seat, .what = lobby->proposal.what});
    return true;
}
