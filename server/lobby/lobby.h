/* A lobby: its seats, its game and its proposals. It is a pure state machine in two halves:
 * decide.h turns a request into a list of changes, and apply.h makes them.
 * There is no socket, timer, database or thread here, and time is passed in. */
#pragma once

#include "common/game/game.h"
#include "common/protocol/ai_player.h"
#include "common/protocol/keywords.h"
#include "common/protocol/seat_set.h"
#include "common/protocol/settings.h"
#include "common/text/name.h"

enum { NO_PLAYER = 0, CODE_LENGTH = 6 };

struct occupant {
    enum seat_kind kind;
    int64_t player; /* whose connection plays it; NO_PLAYER for an AI, or one who left mid-game */
    char name[NAME_BYTES];
    char symbol[SYMBOL_BYTES];
    bool is_bot; /* a program that plays over a connection, as a person does */
    int rating;  /* 0 for none; not stored */
    struct ai_player ai;
};

struct seat {
    struct occupant occupant;
    bool is_invited; /* empty, and awaiting an answer from the player who is named in it */
    bool out;
    int proposals; /* made in this turn, or since the game's end */
    int half_points;
    int64_t left_ms; /* at the start of the turn */
    bool away;
    int64_t away_since_ms;
};

/* How long the current turn has taken. It stands while nobody could move. */
struct stopwatch {
    bool running;
    int64_t since_ms;
    int64_t earlier_ms;
    int lag_ms; /* is not charged */
};

/* An action that was made on the clock, and so earned the increment. An undo reverses these. */
struct timed_action {
    uint16_t index; /* among the game's actions */
    uint8_t seat;
    int32_t gained_ms; /* the increment, less the time used */
};

/* Whom a lobby is for. A player who leaves hands it to another who sits there, or else to nobody;
 * whoever sits down next takes it. The server's own are tournament games, and never pass on. */
struct owner {
    enum { OWNER_NOBODY, OWNER_PLAYER, OWNER_SERVER } kind;
    int64_t id; /* the player's, or the tournament's */
    int round;  /* these two say which of the tournament's games it is */
    int opener;
};

/* What the SEEK that opened a lobby said. */
enum bots { BOTS_UNSAID, BOTS_REFUSED, BOTS_WELCOME };

struct lobby {
    int64_t id;
    struct owner owner;
    char code[CODE_LENGTH + 1]; /* empty if public */
    struct settings settings;
    enum lobby_state state;
    struct seat seats[MAX_PLAYERS + 1];
    int64_t reserved[MAX_PLAYERS + 1]; /* by seat: who alone may sit there, or NO_PLAYER */
    enum bots bots;
    int games_together; /* begun by those who sit here now */

    int64_t turn;
    struct stopwatch stopwatch;
    bool has_run;    /* the stopwatch has, since the server started */
    bool is_stalled; /* changes cannot be stored, so time stands */
    struct {
        seat_set agreed; /* empty if there is none */
        enum proposal what;
        int asker;
    } proposal;

    /* The running game or the last one, unless the lobby is waiting. */
    int64_t game_id;
    int64_t started_unix_seconds;
    seat_set acted;
    seat_set missed_start;              /* those who were away when it began */
    struct timed_action *timed_actions; /* owned */
    int timed_action_count;
    struct occupant lineup[MAX_PLAYERS + 1]; /* by seat, as it began */
    struct game game;                        /* last, for lobby_bytes */
};

/* Takes the settings over. No seat is reserved. */
void lobby_init(struct lobby *lobby, int64_t id, struct owner owner, const char *code,
                struct settings settings);
void lobby_copy(struct lobby *copy, const struct lobby *lobby);
void lobby_free(struct lobby *lobby);

/* The part of it that is used. A room holds no more, so a lobby or its game is never assigned. */
static inline size_t lobby_bytes(const struct lobby *lobby)
{
    return sizeof *lobby - board_spare_bytes(&lobby->settings.rules);
}

static inline int lobby_seat_count(const struct lobby *lobby)
{
    return lobby->settings.rules.players;
}

/* The player who owns it, or NO_PLAYER. */
static inline int64_t lobby_creator(const struct lobby *lobby)
{
    return lobby->owner.kind == OWNER_PLAYER ? lobby->owner.id : NO_PLAYER;
}

static inline bool lobby_is_tournament_game(const struct lobby *lobby)
{
    return lobby->owner.kind == OWNER_SERVER;
}

/* Rated, or in a tournament: no engine helps, and going away stops no clock. */
static inline bool lobby_is_competitive(const struct lobby *lobby)
{
    return lobby->settings.rated || lobby_is_tournament_game(lobby);
}

/* NO_PLAYER is nobody. A lobby of the server's stays the server's. */
void lobby_pass_to(struct lobby *lobby, int64_t player);

seat_set lobby_seats_of(const struct lobby *lobby, int64_t player);
seat_set lobby_seats_of_kind(const struct lobby *lobby, enum seat_kind kind);

/* Taken or not. For NO_PLAYER, those that are open to anyone. */
seat_set lobby_seats_reserved_for(const struct lobby *lobby, int64_t player);

/* Those whose invitations are open. */
seat_set lobby_seats_invited(const struct lobby *lobby);

seat_set lobby_seats_away(const struct lobby *lobby);

/* Those that have not dropped out. */
seat_set lobby_seats_in_play(const struct lobby *lobby);

/* NO_SEAT unless a game is running. */
int lobby_seat_on_turn(const struct lobby *lobby);

/* Whether the seat has acted in this game, or has had an opening proposed to it. Until then its
 * clock does not run, and it may call the game off. */
bool lobby_seat_is_engaged(const struct lobby *lobby, int seat);

/* Whether the player sits here, or is the creator. */
bool lobby_is_held_by(const struct lobby *lobby, int64_t player);
