#include "server/room/bar.h"

#include <inttypes.h>

#include "server/room/fair_play.h"
#include "server/room/members.h"

/* All bars share one owner, so together they get no more of the AI's time than one player. */
enum { OWNER_OF_BARS = -1 };

static void tell(const struct room *room, const struct member *members, bool is_for_one)
{
    struct buffer line = {0};
    message_write(&line, &(struct message){MESSAGE_BAR, room->lobby.id, .bar = room->bar.told});
    for (const struct member *member = members; member;
         member = is_for_one ? NULL : member->next_in_room)
        if (member->follows_bar && !fair_play_is_playing_rated(member->player))
            session_send(member->player->session, &line, URGENCY_BULK);
    buffer_free(&line);
}

static void on_judged(void *context, const struct ai_answer *answer)
{
    struct room *room = context;
    room->bar.job = NULL;
    room->bar.told =
        (struct bar_message){room->bar.turn, room->bar.ply, answer->lines[0].chance_percent};
    tell(room, room->watchers, false);
    bar_update(room);
}

/* A move does not cut the job short, or a quick game would never have a bar. */
void bar_update(struct room *room)
{
    const struct lobby *lobby = &room->lobby;
    if (room->bar.followers == 0 || lobby->state != LOBBY_PLAYING || room->is_closing) {
        ai_cancel(room->bar.job);
        room->bar.job = NULL;
        room->bar.turn = room->bar.told.turn = 0;
        return;
    }
    if (room->bar.job || room->bar.turn == lobby->turn || room->rooms->stopping)
        return;
    room->bar.turn = lobby->turn;
    room->bar.ply = lobby->game.ply;
    /* While an opening lasts, its choices count for more than the stones. */
    if (lobby->game.step || fair_play_forbids_opinion(room->rooms, lobby))
        return;
    struct ai_request request = {AI_ANALYSE, &lobby->game, .owner = OWNER_OF_BARS,
                                 .question = {.lines = 1}};
    room->bar.job = ai_submit(room->rooms->ai, &request, on_judged, room);
}

static bool check_allowed(const struct room *room, const struct player *player,
                          struct problem *problem)
{
    const struct lobby *lobby = &room->lobby;
    if (lobby_is_competitive(lobby))
        return refuse(problem, ERROR_DENIED, "a rated or tournament game has no bar");
    if (lobby_seats_of(lobby, player->id))
        return refuse(problem, ERROR_DENIED, "the bar is for spectators");
    if (lobby->settings.rules.players != 2)
        return refuse(problem, ERROR_DENIED, "only a game of two players has a bar");
    return fair_play_check_analysis(room->rooms, player, &lobby->game, problem);
}

bool bar_follow(struct room *room, struct player *player, bool follows, struct problem *problem)
{
    if (follows && !check_allowed(room, player, problem))
        return false;
    struct member *member = members_find(room, player);
    if (!member)
        return refuse(problem, ERROR_NOT_SEATED, "you are not in lobby %" PRId64 "; WATCH it first",
                      room->lobby.id);
    room->bar.followers += follows - member->follows_bar;
    member->follows_bar = follows;
    if (room->bar.told.turn)
        tell(room, member, true);
    bar_update(room);
    return true;
}
