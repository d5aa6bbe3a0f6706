#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include "common/base/number.h"
#include "common/protocol/action_codec.h"
#include "server/lobby/journal.h"

/* Entries that are not actions, such as proposals and undos: so many, and one for each so many
 * actions. Rewriting a game is then paid for by the entries that it replaces. */
enum { SPARE_ENTRIES = 64, ACTIONS_PER_SPARE_ENTRY = 4 };

const char *const JOURNAL_VERBS[CHANGE_KIND_COUNT] = {
    [CHANGE_SEATED] = "SEATED",   [CHANGE_LEFT] = "LEFT",         [CHANGE_STARTED] = "STARTED",
    [CHANGE_CLOCKED] = "CLOCKED", [CHANGE_DROPPED] = "DROPPED",   [CHANGE_ASKED] = "ASKED",
    [CHANGE_UNDONE] = "UNDONE",   [CHANGE_DECLINED] = "DECLINED", [CHANGE_ENDED] = "ENDED",
    [CHANGE_REFUSED] = "REFUSED",
};

void journal_write_header(struct buffer *out, const struct lobby *lobby)
{
    const struct settings *settings = &lobby->settings;
    buffer_printf(out, "OPENED %s=%" PRId64 " code=%s",
                  lobby->owner.kind == OWNER_SERVER ? "server" : "creator", lobby->owner.id,
                  lobby->code);
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (lobby->reserved[seat] != NO_PLAYER)
            buffer_printf(out, " reserved%d=%" PRId64, seat, lobby->reserved[seat]);
    if (lobby_is_tournament_game(lobby))
        buffer_printf(out, " round=%d opener=%d", lobby->owner.round, lobby->owner.opener);
    if (lobby_seats_invited(lobby))
        buffer_add(out, " invited=yes");
    if (lobby->bots != BOTS_UNSAID)
        buffer_printf(out, " bots=%s", FLAG_NAMES[lobby->bots == BOTS_WELCOME]);
    settings_write_stored(out, settings);
    if (settings->first != NO_SEAT)
        buffer_printf(out, " first=%d", settings->first);
    if (settings->setup.turn)
        buffer_printf(out, " blacks=%d whites=%d next=%d", settings->setup.counts[BLACK],
                      settings->setup.counts[WHITE], settings->setup.turn);
    /* Not under `moves`, or reading them would put them to the referee again. */
    buffer_add(out, " made=");
    points_write(out, settings->moves.items, settings->moves.count);
}

void journal_write_occupant(struct buffer *out, const struct occupant *occupant)
{
    const struct ai_player *ai = &occupant->ai;
    buffer_printf(out, " name=%s symbol=%s", occupant->name, occupant->symbol);
    if (occupant->kind == SEAT_HUMAN)
        buffer_printf(out, " player=%" PRId64 "%s", occupant->player,
                      occupant->is_bot ? " bot=yes" : "");
    else
        buffer_printf(out, " level=%d exact=%d seed=%" PRId64 " engine=%s", ai->level, ai->exact,
                      (int64_t)ai->seed, ai->engine);
    if (occupant->kind == SEAT_AI && ai->skill)
        buffer_printf(out, " skill=%d", ai->skill);
}

static void write_start(struct buffer *out, const struct start *start)
{
    int players = 0;
    while (players < MAX_PLAYERS && start->seats[players + 1] != NO_SEAT)
        players++;
    buffer_printf(out, " game=%" PRId64 " at=%" PRId64 " colors=", start->game_id,
                  start->unix_seconds);
    struct numbers colors = colors_encode(start->seats, players);
    numbers_write(out, &colors);
}

static void write_action(struct buffer *out, struct action action)
{
    struct buffer word = {0};
    struct message message = action_encode(&action, &word);
    buffer_add(out, MESSAGE_FORMATS[message.kind].verb);
    message_write_keys(out, &message);
    buffer_add(out, "\n");
    buffer_free(&word);
}

static void write_outcome(struct buffer *out, const struct outcome *outcome)
{
    struct message message = outcome_encode(outcome);
    message_write_keys(out, &message);
    message_free(&message);
}

static void write_details(struct buffer *out, const struct change *change)
{
    switch (change->kind) {
    case CHANGE_SEATED:
        journal_write_occupant(out, &change->occupant);
        break;
    case CHANGE_LEFT:
        buffer_printf(out, " player=%" PRId64, change->player);
        break;
    case CHANGE_STARTED:
        write_start(out, &change->start);
        break;
    case CHANGE_CLOCKED:
        buffer_printf(out, " left=%" PRId64, change->left_ms);
        break;
    case CHANGE_ASKED:
    case CHANGE_DECLINED:
        buffer_printf(out, " what=%s", PROPOSAL_NAMES[change->what]);
        break;
    case CHANGE_UNDONE:
        buffer_printf(out, " kept=%d clocks=", change->undo.actions_kept);
        numbers_write(out, &change->undo.clocks_ms);
        break;
    case CHANGE_ENDED:
        write_outcome(out, &change->outcome);
        break;
    default:
        break;
    }
}

static void write_change(struct buffer *out, const struct change *change)
{
    if (change->kind == CHANGE_PLAYED) {
        write_action(out, change->action);
        return;
    }
    buffer_add(out, JOURNAL_VERBS[change->kind]);
    if (change->seat != NO_SEAT)
        buffer_printf(out, " seat=%d", change->seat);
    write_details(out, change);
    buffer_add(out, "\n");
}

/* How many of the game's actions are the stones and moves that the lobby was opened with. */
static int count_given_moves(const struct lobby *lobby)
{
    const struct points *moves = &lobby->settings.moves;
    const struct game *game = &lobby->game;
    int players = lobby_seat_count(lobby);
    int count = game->setup_count;
    int first_color = game->setup_turn ? game->setup_turn : BLACK;
    while (count < moves->count && count < game->action_count &&
           game->actions[count].color ==
               (first_color - 1 + count - game->setup_count) % players + 1 &&
           point_equal(game->actions[count].at, moves->items[count]))
        count++;
    return count;
}

/* The shortest changes that lead to the game as it stands. */
static void write_game(struct buffer *out, const struct lobby *lobby)
{
    const struct game *game = &lobby->game;
    struct start start = {lobby->game_id, lobby->started_unix_seconds, {0}};
    memcpy(start.seats, game->first_seats, sizeof start.seats);
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        write_change(out, &(struct change){CHANGE_SEATED, seat, .occupant = lobby->lineup[seat]});
    write_change(out, &(struct change){CHANGE_STARTED, .start = start});

    int given = count_given_moves(lobby);
    if (given < lobby->settings.moves.count)
        write_change(out, &(struct change){CHANGE_UNDONE, .undo.actions_kept = given});
    for (int i = given; i < game->action_count; i++)
        write_action(out, game_action(game, i));
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        if (game->out[seat])
            write_change(out, &(struct change){CHANGE_DROPPED, .seat = seat});
    for (int i = 0; i < lobby->timed_action_count; i++) {
        const struct timed_action *timed = &lobby->timed_actions[i];
        buffer_printf(out, "TIMED seat=%d action=%d gained=%d\n", timed->seat, timed->index,
                      timed->gained_ms);
    }
    if (lobby->state == LOBBY_OVER)
        write_change(out, &(struct change){CHANGE_ENDED, .outcome = game->outcome});
}

static void write_seat(struct buffer *out, const struct lobby *lobby, int number)
{
    const struct seat *seat = &lobby->seats[number];
    buffer_printf(out, "HELD seat=%d left=%" PRId64 " out=%s proposals=%d", number, seat->left_ms,
                  FLAG_NAMES[seat->out], seat->proposals);
    if (seat->is_invited)
        buffer_add(out, " invited=yes");
    if (seat->occupant.kind != SEAT_EMPTY)
        journal_write_occupant(out, &seat->occupant);
    buffer_add(out, "\n");
}

/* All but the game. */
static void write_carried(struct buffer *out, const struct lobby *lobby)
{
    seat_set agreed = lobby->proposal.agreed;
    for (int seat = lobby->proposal.asker; agreed; seat = seat_first(agreed)) {
        write_change(out, &(struct change){CHANGE_ASKED, seat, .what = lobby->proposal.what});
        agreed &= ~seat_bit(seat);
    }
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        write_seat(out, lobby, seat);
    buffer_printf(out, "CARRIED creator=%" PRId64 " turn=%" PRId64 " games=%d acted=%u",
                  lobby_creator(lobby), lobby->turn, lobby->games_together, lobby->acted);
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++)
        buffer_printf(out, " halves%d=%d", seat, lobby->seats[seat].half_points);
    buffer_add(out, "\n");
}

static bool is_overgrown(const struct lobby *lobby, int64_t entries)
{
    int64_t played =
        number_clamp(lobby->game.action_count - lobby->settings.moves.count, 0, INT_MAX);
    return entries > SPARE_ENTRIES + played + played / ACTIONS_PER_SPARE_ENTRY;
}

bool journal_write_decision(struct buffer *out, const struct lobby *lobby,
                            const struct decision *decision, int64_t entries)
{
    bool is_rematch = lobby->state == LOBBY_OVER && decision_find(decision, CHANGE_STARTED);
    bool starts_afresh = is_rematch || is_overgrown(lobby, entries);
    if (starts_afresh && !is_rematch && lobby->state != LOBBY_WAITING)
        write_game(out, lobby);
    if (starts_afresh)
        write_carried(out, lobby);
    for (int i = 0; i < decision->count; i++)
        write_change(out, &decision->changes[i]);
    return starts_afresh;
}
