#include "server/room/fair_play.h"

#include "common/base/memory.h"

enum {
    RECENT_POSITIONS = 3,
    /* With fewer stones, games meet by chance. A refused hint can be asked for again, but a weak
     * move spoils a game, so a position that was played out against an AI takes more. */
    STONES_IF_ASKED = 5,
    STONES_IF_PLAYED = 8,
    SYMMETRIES = 8,
};

struct live_position {
    uint64_t fingerprint;
    UT_hash_handle hh;
};

struct live_positions {
    int64_t turn;
    int stones;
    uint64_t current;
    int count;
    struct live_position items[RECENT_POSITIONS]; /* in the table, if they have enough stones */
};

/* For each number of stones, from none, the position that the game had then. */
struct fingerprints {
    uint64_t *items;
    int stones;
};

static uint64_t power(uint64_t base, int exponent)
{
    uint64_t result = 1;
    for (; exponent > 0; exponent /= 2, base *= base)
        result *= exponent % 2 ? base : 1;
    return result;
}

/* Each sum is a polynomial hash of the stones under one symmetry. A shift multiplies it by some
 * factor, and that of the half-turned board by the inverse, so their product stays the same. */
static uint64_t add_stone(uint64_t sums[SYMMETRIES], struct point at, int color)
{
    static const uint64_t ACROSS = 0x9e3779b97f4a7c15, UP = 0xbf58476d1ce4e5b3,
                          COLOR = 0x94d049bb133111eb;
    for (int i = 0; i < SYMMETRIES; i++) {
        int x = i & 1 ? MAX_SIDE - at.x : at.x;
        int y = i & 2 ? MAX_SIDE - at.y : at.y;
        sums[i] += power(COLOR, color) * power(ACROSS, i & 4 ? y : x) * power(UP, i & 4 ? x : y);
    }
    return sums[0] * sums[3] + sums[1] * sums[2] + sums[4] * sums[7] + sums[5] * sums[6];
}

static struct fingerprints fingerprints_of(const struct game *game)
{
    struct fingerprints prints = {memory_alloc((size_t)game->ply + 1, sizeof *prints.items), 0};
    uint64_t sums[SYMMETRIES] = {0};
    for (int i = 0; i < game->action_count; i++) {
        struct action action = game_action(game, i);
        if (action_is_move(&action) && !point_is_pass(action.at))
            prints.items[++prints.stones] = add_stone(sums, action.at, action.color);
    }
    return prints;
}

static void forget_positions(struct room *room)
{
    struct live_positions *live = room->live_positions;
    for (int i = 0; i < live->count && room->rooms->live_positions; i++)
        HASH_DEL(room->rooms->live_positions, &live->items[i]);
    free(live);
    room->live_positions = NULL;
}

static void note_positions(struct room *room)
{
    struct fingerprints prints = fingerprints_of(&room->lobby.game);
    struct live_positions *live = memory_alloc(1, sizeof *live);
    live->turn = room->lobby.turn;
    live->stones = prints.stones;
    live->current = prints.items[prints.stones];
    for (; live->count < RECENT_POSITIONS && prints.stones - live->count >= STONES_IF_ASKED;
         live->count++) {
        struct live_position *position = &live->items[live->count];
        position->fingerprint = prints.items[prints.stones - live->count];
        HASH_ADD(hh, room->rooms->live_positions, fingerprint, sizeof(uint64_t), position);
    }
    room->live_positions = live;
    free(prints.items);
}

void fair_play_update(struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    bool is_live =
        lobby_is_competitive(lobby) && lobby->state == LOBBY_PLAYING && !room->is_closing;
    if (room->live_positions && (!is_live || room->live_positions->turn != lobby->turn))
        forget_positions(room);
    if (is_live && !room->live_positions)
        note_positions(room);
}

static bool meets_a_rated_game(const struct rooms *rooms, struct fingerprints prints,
                               int from_stones)
{
    const struct live_position *found = NULL;
    for (int i = from_stones; !found && i <= prints.stones; i++)
        HASH_FIND(hh, rooms->live_positions, &prints.items[i], sizeof(uint64_t), found);
    return found != NULL;
}

/* For a spectator it is no chance, however few the stones. */
static bool meets_a_watched_game(const struct player *player, struct fingerprints prints)
{
    for (const struct member *member = player->memberships; member;
         member = member->next_of_player) {
        const struct live_positions *live = member->room->live_positions;
        if (live && live->stones > 0 && live->stones <= prints.stones &&
            live->current == prints.items[live->stones])
            return true;
    }
    return false;
}

bool fair_play_is_playing_rated(const struct player *player)
{
    for (const struct member *member = player->memberships; member; member = member->next_of_player)
        if (member->room->live_positions && lobby_seats_of(&member->room->lobby, player->id))
            return true;
    return false;
}

bool fair_play_check_analysis(const struct rooms *rooms, const struct player *player,
                              const struct game *game, struct problem *problem)
{
    if (fair_play_is_playing_rated(player))
        return refuse(problem, ERROR_DENIED,
                      "the AI cannot help you while you play a rated game or in a tournament");
    struct fingerprints prints = fingerprints_of(game);
    bool meets =
        meets_a_rated_game(rooms, prints, STONES_IF_ASKED) || meets_a_watched_game(player, prints);
    free(prints.items);
    return !meets || refuse(problem, ERROR_DENIED,
                            "a rated game is being played from this position, or a tournament's; "
                            "ask when it is over");
}

static bool lobby_meets_a_rated_game(const struct rooms *rooms, const struct lobby *lobby,
                                     int from_stones)
{
    if (!rooms->live_positions)
        return false;
    struct fingerprints prints = fingerprints_of(&lobby->game);
    bool meets = meets_a_rated_game(rooms, prints, from_stones);
    free(prints.items);
    return meets;
}

bool fair_play_forbids_ai_move(const struct rooms *rooms, const struct lobby *lobby)
{
    bool was_set_up = lobby->settings.moves.count > 0;
    /* Or an AI in a tournament would be held back by its own game. */
    return !lobby_is_tournament_game(lobby) &&
           lobby_meets_a_rated_game(rooms, lobby, was_set_up ? STONES_IF_ASKED : STONES_IF_PLAYED);
}

bool fair_play_forbids_opinion(const struct rooms *rooms, const struct lobby *lobby)
{
    return lobby_meets_a_rated_game(rooms, lobby, STONES_IF_ASKED);
}
