#include "server/director/boards.h"

#include <sodium.h>

#include "common/base/memory.h"
#include "common/sys/now.h"
#include "server/room/room.h"
#include "server/store/tournaments.h"
#include "server/tournament/journal.h"

struct result_job {
    struct game_end_job job;
    struct director *director; /* not for the store's thread; it lasts while a game runs */
    int64_t tournament_id;
    struct tournament_change change;
};

static void store_result(struct game_end_job *job, struct database *database)
{
    const struct result_job *result = (struct result_job *)job;
    struct buffer line = {0};
    tournament_write_change(&line, &result->change);
    tournaments_append(database, result->tournament_id, NO_PLAYER, line.bytes);
    buffer_free(&line);
}

static void apply_result(struct game_end_job *job, struct buffer *news)
{
    (void)news;
    const struct result_job *result = (struct result_job *)job;
    director_apply(result->director, &result->change);
}

/* The tournament that awaits this lobby's result, or NULL. */
static struct director *director_awaiting(const struct directors *directors,
                                          const struct lobby *lobby)
{
    const struct owner *owner = &lobby->owner;
    struct director *director =
        owner->kind == OWNER_SERVER ? director_by_id(directors, owner->id) : NULL;
    if (!director || owner->round != director->tournament.round || owner->opener < 1 ||
        owner->opener > director->tournament.entrant_count)
        return NULL;
    const struct slot *slot = tournament_slot(&director->tournament, owner->opener, owner->round);
    return slot->result == RESULT_PLAYING && slot->opens ? director : NULL;
}

static struct game_end_job *make_job(void *directors, const struct lobby *ended)
{
    struct director *director = director_awaiting(directors, ended);
    if (!director)
        return NULL;
    struct result_job *result = memory_alloc(1, sizeof *result);
    result->job = (struct game_end_job){.run = store_result, .done = apply_result};
    result->director = director;
    result->tournament_id = ended->owner.id;
    result->change =
        (struct tournament_change){TOURNAMENT_SCORED, now_unix_seconds(), ended->owner.opener,
                                   .score = tournament_score_game(ended, ended->owner.round)};
    return &result->job;
}

struct game_end_hook boards_hook(struct directors *directors)
{
    return (struct game_end_hook){make_job, directors};
}

static void on_opened(const struct room_request *request, const struct room_result *result)
{
    if (result->problem)
        director_put_off(request->context);
}

static void open_board(struct director *director, int opener, int second)
{
    const struct tournament *tournament = &director->tournament;
    struct rooms *rooms = director->directors->rooms;
    struct lobby_request pair = {decide_seat_pair, .occupant = tournament->entrants[opener].who,
                                 .opponent = tournament->entrants[second].who};
    pair.occupant.ai.seed = randombytes_random();
    pair.opponent.ai.seed = randombytes_random();
    struct room_options options = {
        .owner = {OWNER_SERVER, tournament->id, tournament->round, opener},
        .reserved = {[1] = pair.occupant.player, [2] = pair.opponent.player},
        .settings = tournament->settings,
        .code = tournament->code,
        .peer = director->peer,
    };
    options.settings.first = 1;
    room_open(rooms, &options, (struct room_request){pair, .done = on_opened, .context = director});
    director->lobbies[tournament->round % 2][opener] = rooms->identity->last_lobby_id;
}

int boards_open(struct director *director)
{
    const struct tournament *tournament = &director->tournament;
    int unplayable = NO_ENTRANT;
    for (int i = 1; tournament->games_running > 0 && i <= tournament->entrant_count; i++) {
        const struct slot *slot = tournament_slot(tournament, i, tournament->round);
        if (slot->result != RESULT_PLAYING || !slot->opens || director_find_board(director, i))
            continue;
        if (tournament->entrants[i].is_withdrawn ||
            tournament->entrants[slot->opponent].is_withdrawn)
            unplayable = i;
        else
            open_board(director, i, slot->opponent);
    }
    return unplayable;
}

void boards_make_way(struct director *director)
{
    int64_t *lobbies = director->lobbies[director->tournament.round % 2];
    for (int i = 1; i <= director->tournament.entrant_count; i++) {
        struct room *room = room_by_id(director->directors->rooms, lobbies[i]);
        if (room)
            room_dismiss(room);
        lobbies[i] = 0;
    }
}

void boards_forfeit(const struct director *director, int entrant)
{
    struct room *room = director_find_board(director, entrant);
    if (!room)
        return;
    int seat = room->lobby.owner.opener == entrant ? 1 : 2;
    room_submit(room, (struct room_request){.lobby_request = {decide_forfeit, .seat = seat,
                                                              .reason = END_ABANDONED}});
}

void boards_recover(const struct directors *directors)
{
    for (const struct room *room = directors->rooms->by_id; room; room = room->hh.next) {
        const struct lobby *lobby = &room->lobby;
        struct director *director = director_awaiting(directors, lobby);
        if (director && lobby->state == LOBBY_PLAYING)
            director->lobbies[lobby->owner.round % 2][lobby->owner.opener] = lobby->id;
    }
}
