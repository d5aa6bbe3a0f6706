/* One lobby, as its events have described it. It knows no rules: whatever a player may or must do
 * is in `due`. Whatever the events say, seats and colours are in range and points on the board.
 *
 * A newer server may send a value that we lack. The `unknown_` member beside it then has the value
 * as it came, to be shown; otherwise that is empty. */
#pragma once

#include "common/protocol/message.h"
#include "common/protocol/seat_set.h"
#include "common/text/name.h"

enum {
    MAX_WATCHER_NAMES = 8,
    WATCHER_NAMES_BYTES = MAX_WATCHER_NAMES * NAME_BYTES,
    OPTIONS_BYTES = 200
};

struct seat {
    enum seat_kind kind;
    char unknown_kind[LABEL_BYTES];
    char name[NAME_BYTES];
    char symbol[SYMBOL_BYTES];
    char score[LABEL_BYTES];  /* empty before the first rematch */
    char invited[NAME_BYTES]; /* for whom an empty one is kept */
    int rating;               /* 0 for none */
    int skill;                /* of an AI of the ladder, or 0 */
    bool is_bot;
    bool away;
    bool out;
};

struct move {
    struct point at;
    int color;
    int seat;
};

/* What the game is waiting for. */
struct due {
    int64_t number;
    int seat; /* NO_SEAT when nothing is */
    enum action_kind kind;
    char unknown_kind[2 * LABEL_BYTES];
    struct zone inside;
    struct zone outside;
    struct points fouls;
    struct points fifths; /* PICK */
    unsigned choices;     /* SWAP: a bit for each enum choice */
    int count;            /* COUNT: the most; OFFER: exactly */
    char unknown_options[OPTIONS_BYTES];
    bool ticking;
    bool is_paused;  /* there is a clock, and it stands */
    bool is_stalled; /* the server cannot store an answer */
};

struct lobby {
    int64_t id;
    enum lobby_state state;
    char unknown_state[LABEL_BYTES];
    struct settings settings; /* without moves or a diagram's stones, which come as MOVE events */
    struct unknown_settings unknown_settings;
    char code[LABEL_BYTES];
    int64_t tournament; /* or 0 */
    int round;
    seat_set my_seats;
    struct seat seats[MAX_PLAYERS + 1];
    char declined_by[NAME_BYTES]; /* an invited player, after which the lobby closes */
    int watchers;
    char watcher_names[WATCHER_NAMES_BYTES];

    int64_t game;
    int seat_of_color[MAX_PLAYERS + 1];
    struct seat starters[MAX_PLAYERS + 1]; /* the seats as the game began */
    struct move *moves;                    /* owned */
    int ply;
    struct board board;
    char opening_name[LABEL_BYTES];
    struct due due;
    bool has_clocks;
    int64_t clocks_ms[MAX_PLAYERS + 1]; /* by seat, as of clocks_told_ms */
    int64_t clocks_told_ms;
    struct keyword proposal;
    seat_set proposers; /* those who have agreed; empty if no proposal is open */
    struct points hint; /* the advice, then the rest of a forced win or loss */
    enum { HINT_OPEN, HINT_WINS, HINT_LOSES } hint_outlook;
    struct {
        bool is_asked; /* for, since the last snapshot */
        bool is_known;
        int chance; /* black's, in percent */
    } bar;
    struct outcome outcome;
    struct {
        char winner[LABEL_BYTES];
        char reason[LABEL_BYTES];
        char foul[LABEL_BYTES];
    } unknown_outcome;
};

struct lobby *lobby_new(int64_t id);

/* Harmless on NULL. */
void lobby_delete(struct lobby *lobby);

/* Takes in an event of this lobby. False, with nothing changed, if it is unknown or nonsense. */
bool lobby_take_event(struct lobby *lobby, const struct message *event, int64_t now_ms);

/* Empties the board under the lobby's settings, with colour 1 for seat 1 and so on. */
void lobby_clear_game(struct lobby *lobby);

/* False if the point is off the board or taken, or the game is longer than any can be. */
bool lobby_add_move(struct lobby *lobby, struct move move);

/* How many of its first moves are really a diagram's stones. */
static inline int lobby_setup_count(const struct lobby *lobby)
{
    int count = setup_count(&lobby->settings.setup);
    return count < lobby->ply ? count : lobby->ply;
}

/* The colour of the stone that follows so many, while nobody has dropped out. */
int lobby_color_after(const struct lobby *lobby, int ply);

/* For whoever needs the referee. The first has only the diagram; the second adds the moves up to
 * that ply, without an opening's decisions. *game is taken to be uninitialised. */
void lobby_start_game(const struct lobby *lobby, enum opening opening, struct game *game);
void lobby_game_at(const struct lobby *lobby, int ply, struct game *game);

/* As it came, if it is unknown. */
const char *lobby_rule_name(const struct lobby *lobby);

/* The rules, the diagram and the first moves, as keys; false unless the colours take turns. */
bool lobby_write_position(struct buffer *out, const struct lobby *lobby, int plies,
                          struct problem *problem);

void lobby_clear_due(struct lobby *lobby);

static inline bool lobby_is_mine(const struct lobby *lobby, int seat)
{
    return seat_in(lobby->my_seats, seat);
}

/* False for a board or a number of players beyond our limits. The board then stays empty. */
static inline bool lobby_can_be_drawn(const struct lobby *lobby)
{
    return !*lobby->unknown_settings.size && !*lobby->unknown_settings.players;
}

static inline bool lobby_is_my_turn(const struct lobby *lobby)
{
    return lobby->state == LOBBY_PLAYING && lobby_is_mine(lobby, lobby->due.seat);
}

/* Whether this client is playing a tournament's game here. */
static inline bool lobby_is_my_round(const struct lobby *lobby)
{
    return lobby->tournament && lobby->my_seats && lobby->state == LOBBY_PLAYING;
}

/* Whether this client sits in a lobby that waits for others. */
static inline bool lobby_is_my_wait(const struct lobby *lobby)
{
    return lobby->state == LOBBY_WAITING && lobby->my_seats;
}

/* The first player whom the lobby waits for by name, or NULL. */
const char *lobby_invited(const struct lobby *lobby);

/* The name of the one person against whom this client began the game, or NULL. */
const char *lobby_opponent(const struct lobby *lobby);

/* The one seat that this client holds; NO_SEAT for a spectator, or with several. */
int lobby_my_seat(const struct lobby *lobby);

int lobby_color_of(const struct lobby *lobby, int seat);

/* How many seats that are not this client's are of this kind. */
int lobby_count_others(const struct lobby *lobby, enum seat_kind kind);

/* A running game in which this client sits with another person. */
bool lobby_is_my_game_with_people(const struct lobby *lobby);

/* A game with people in which this client is still to make its first move. */
bool lobby_can_be_called_off(const struct lobby *lobby);

/* A running game with no other person in it, where this client has yet to move. */
bool lobby_is_untouched(const struct lobby *lobby);

/* Whether a proposal is open that this client has yet to answer. */
bool lobby_asks_me(const struct lobby *lobby);

int64_t lobby_clock_ms(const struct lobby *lobby, int seat, int64_t now_ms);

/* Whether the point is in the part of the board that the turn allows. */
bool due_allows(const struct due *due, struct point at);

bool points_contain(const struct points *points, struct point at);

static inline bool lobby_forbids_help(const struct lobby *lobby)
{
    return lobby->settings.rated || lobby->tournament;
}

static inline bool lobby_may_have_bar(const struct lobby *lobby)
{
    return !lobby->my_seats && !lobby_forbids_help(lobby) &&
           lobby->settings.rules.players == MIN_PLAYERS;
}
