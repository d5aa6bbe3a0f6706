#include "server/lobby/apply.h"

#include "server/lobby/announce.h"
#include "server/lobby/clock.h"

static seat_set all_seats(const struct lobby *lobby)
{
    return seats_up_to(lobby_seat_count(lobby));
}

static void forget_proposals(struct lobby *lobby)
{
    lobby->proposal.agreed = 0;
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        lobby->seats[seat].proposals = 0;
}

static void begin_turn(struct lobby *lobby)
{
    lobby->turn++;
    lobby->stopwatch = (struct stopwatch){0};
    forget_proposals(lobby);
    /* Those that were undone go, and so does one that a turn ended without. */
    while (lobby->timed_action_count > 0 &&
           lobby->timed_actions[lobby->timed_action_count - 1].index >= lobby->game.action_count)
        lobby->timed_action_count--;
}

/* A score and a proposal are between those who sat here, so they go too. */
static seat_set empty_seats(struct lobby *lobby, seat_set seats)
{
    if (seats == 0)
        return 0;
    seat_set changed = announce_shows_score(lobby) ? all_seats(lobby) : seats;
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++) {
        if (seat_in(seats, seat))
            lobby->seats[seat] = (struct seat){.left_ms = lobby->seats[seat].left_ms};
        lobby->seats[seat].half_points = 0;
    }
    lobby->games_together = 0;
    lobby->proposal.agreed = 0;
    return changed;
}

static void apply_seated(struct lobby *lobby, const struct change *change, struct buffer *news)
{
    lobby->seats[change->seat].occupant = change->occupant;
    lobby->seats[change->seat].is_invited = false;
    if (lobby->owner.kind == OWNER_NOBODY)
        lobby_pass_to(lobby, change->occupant.player);
    announce_seats(news, lobby, seat_bit(change->seat));
}

static int64_t first_seated_player(const struct lobby *lobby)
{
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (lobby->seats[seat].occupant.player != NO_PLAYER)
            return lobby->seats[seat].occupant.player;
    return NO_PLAYER;
}

/* In a running game the name stays by its stones, and the seat is emptied at the end. */
static void apply_left(struct lobby *lobby, const struct change *change, struct buffer *news)
{
    seat_set seats = lobby_seats_of(lobby, change->player);
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (seat_in(seats, seat))
            lobby->seats[seat].occupant.player = NO_PLAYER;
    if (lobby_creator(lobby) == change->player)
        lobby_pass_to(lobby, first_seated_player(lobby));
    if (lobby->state != LOBBY_PLAYING)
        announce_seats(news, lobby, empty_seats(lobby, seats));
}

/* The lobby can never be filled, and one that waits for nobody closes. */
static void apply_refused(struct lobby *lobby, const struct change *change, struct buffer *news)
{
    announce_refusal(news, lobby, change->seat);
    lobby->seats[change->seat] = (struct seat){0};
    lobby_pass_to(lobby, NO_PLAYER);
}

static void set_up_game(struct lobby *lobby, const struct start *start)
{
    const struct settings *settings = &lobby->settings;
    game_free(&lobby->game);
    game_init(&lobby->game, &settings->rules, settings->opening, start->seats);
    struct diagram diagram = setup_diagram(&settings->setup, &settings->moves);
    game_set_up(&lobby->game, &diagram);
    for (int i = setup_count(&settings->setup); i < settings->moves.count; i++) {
        struct turn turn = game_turn(&lobby->game);
        struct action move = {ACTION_MOVE, turn.seat, turn.color, .at = settings->moves.items[i]};
        game_apply(&lobby->game, &move);
    }
    lobby->acted = 0;
    lobby->missed_start = 0;
    lobby->timed_action_count = 0;
    lobby->game_id = start->game_id;
    lobby->started_unix_seconds = start->unix_seconds;
}

static void apply_started(struct lobby *lobby, const struct change *change, struct buffer *news)
{
    seat_set were_out = all_seats(lobby) & ~lobby_seats_in_play(lobby);
    set_up_game(lobby, &change->start);
    for (int number = 1; number <= lobby_seat_count(lobby); number++) {
        struct seat *seat = &lobby->seats[number];
        seat->out = false;
        lobby->missed_start |= seat->away ? seat_bit(number) : 0;
        seat->left_ms = lobby->settings.clock.base_ms;
        lobby->lineup[number] = seat->occupant;
    }
    lobby->state = LOBBY_PLAYING;
    lobby->games_together++;
    begin_turn(lobby);
    announce_seats(news, lobby, announce_shows_score(lobby) ? all_seats(lobby) : were_out);
    announce_game(news, lobby);
}

static void apply_clocked(struct lobby *lobby, const struct change *change, struct buffer *news)
{
    (void)news;
    struct seat *seat = &lobby->seats[change->seat];
    clock_note_action(lobby, lobby->game.action_count, change->seat,
                      change->left_ms - seat->left_ms);
    seat->left_ms = change->left_ms;
    lobby->stopwatch = (struct stopwatch){0};
}

static void apply_played(struct lobby *lobby, const struct change *change, struct buffer *news)
{
    game_apply(&lobby->game, &change->action);
    lobby->acted |= seat_bit(change->action.seat);
    begin_turn(lobby);
    announce_action(news, lobby, &change->action, lobby->game.ply, lobby->game.seats);
}

static void apply_dropped(struct lobby *lobby, const struct change *change, struct buffer *news)
{
    if (change->seat == lobby_seat_on_turn(lobby))
        begin_turn(lobby);
    lobby->seats[change->seat].out = true;
    lobby->game.out[change->seat] = true;
    announce_seats(news, lobby, seat_bit(change->seat));
}

static void apply_asked(struct lobby *lobby, const struct change *change, struct buffer *news)
{
    if (!lobby->proposal.agreed || lobby->proposal.what != change->what) {
        lobby->proposal.agreed = 0;
        lobby->proposal.what = change->what;
        lobby->proposal.asker = change->seat;
        lobby->seats[change->seat].proposals++;
    }
    lobby->proposal.agreed |= seat_bit(change->seat);
    announce_proposal(news, lobby, MESSAGE_ASKED, change->seat);
}

static void apply_declined(struct lobby *lobby, const struct change *change, struct buffer *news)
{
    announce_proposal(news, lobby, MESSAGE_DECLINED, change->seat);
    lobby->proposal.agreed = 0;
}

static void apply_undone(struct lobby *lobby, const struct change *change, struct buffer *news)
{
    int black = lobby->game.seats[BLACK];
    game_rewind(&lobby->game, change->undo.actions_kept);
    for (int i = 0; i < change->undo.clocks_ms.count; i++)
        lobby->seats[i + 1].left_ms = change->undo.clocks_ms.items[i];
    begin_turn(lobby);
    announce_undo(news, lobby);
    if (lobby->game.seats[BLACK] != black)
        announce_colors(news, lobby, lobby->game.seats);
}

static int half_points_for(const struct lobby *lobby, int seat)
{
    const struct outcome *outcome = &lobby->game.outcome;
    if (outcome->winner != NO_SEAT)
        return outcome->winner == seat ? 2 : 0;
    return outcome->reason != END_ABORTED && !lobby->seats[seat].out;
}

static void apply_ended(struct lobby *lobby, const struct change *change, struct buffer *news)
{
    lobby->game.outcome = change->outcome;
    lobby->state = LOBBY_OVER;
    forget_proposals(lobby);
    seat_set deserted = 0;
    for (int number = 1; number <= lobby_seat_count(lobby); number++) {
        struct seat *seat = &lobby->seats[number];
        seat->half_points += half_points_for(lobby, number);
        if (seat->occupant.kind == SEAT_HUMAN && seat->occupant.player == NO_PLAYER)
            deserted |= seat_bit(number);
    }
    announce_end(news, lobby);
    seat_set changed = empty_seats(lobby, deserted);
    announce_seats(news, lobby, announce_shows_score(lobby) ? all_seats(lobby) : changed);
}

static void (*const APPLIERS[CHANGE_KIND_COUNT])(struct lobby *, const struct change *,
                                                 struct buffer *) = {
    [CHANGE_SEATED] = apply_seated,   [CHANGE_LEFT] = apply_left,
    [CHANGE_STARTED] = apply_started, [CHANGE_CLOCKED] = apply_clocked,
    [CHANGE_PLAYED] = apply_played,   [CHANGE_DROPPED] = apply_dropped,
    [CHANGE_ASKED] = apply_asked,     [CHANGE_DECLINED] = apply_declined,
    [CHANGE_UNDONE] = apply_undone,   [CHANGE_ENDED] = apply_ended,
    [CHANGE_REFUSED] = apply_refused,
};

void lobby_apply(struct lobby *lobby, const struct decision *decision, struct buffer *news)
{
    int64_t turn = lobby->turn;
    for (int i = 0; i < decision->count; i++)
        APPLIERS[decision->changes[i].kind](lobby, &decision->changes[i], news);
    if (lobby->state == LOBBY_PLAYING && lobby->turn != turn)
        announce_turn(news, lobby, lobby->stopwatch.since_ms);
}
