#include "server/director/news.h"

#include "common/base/number.h"
#include "common/sys/now.h"
#include "server/lobby/clock.h"

static struct tournament_message message_of(const struct tournament *tournament)
{
    return (struct tournament_message){
        .state = keyword_of(tournament_state(tournament)),
        .system = keyword_of(tournament->system),
        .round = tournament->round,
        .rounds = tournament->is_cut_short ? tournament->round : tournament->rounds,
        .entrants = tournament->entrant_count,
        .running = tournament->games_running,
        .settings.known = tournament->settings,
    };
}

static void write_line(struct buffer *out, const struct director *director, bool is_entered)
{
    const struct tournament *tournament = &director->tournament;
    struct tournament_message told = message_of(tournament);
    told.organiser = tournament->organiser_name;
    told.code = tournament->code;
    told.is_entered = is_entered;
    if (director->round_at_ms != NEVER_MS)
        told.wait_ms = number_clamp(director->round_at_ms - now_ms(), 1, INT64_MAX);
    message_write(out, &(struct message){MESSAGE_TOURNAMENT, tournament->id,
                                         .text = tournament->title, .tournament = told});
}

void news_write(struct buffer *out, const struct director *director, int64_t viewer)
{
    write_line(out, director, tournament_is_entered_by(&director->tournament, viewer));
}

void news_write_summary(struct buffer *out, const struct tournament *tournament)
{
    message_write_keys(out,
                       &(struct message){MESSAGE_TOURNAMENT, .tournament = message_of(tournament)});
}

static void send_to(struct session *session, const struct player *speaker,
                    const struct buffer *line)
{
    if (!speaker || !session_has_muted(session, speaker))
        session_send(session, line, URGENCY_BULK);
}

/* Each gets one of the two lines, once. */
static void send_to_all(const struct director *director, const struct player *speaker,
                        const struct buffer *for_players, const struct buffer *for_others)
{
    const struct tournament *tournament = &director->tournament;
    const struct players *players = director->directors->rooms->players;
    for (int i = 1; i <= tournament->entrant_count; i++) {
        const struct player *player = player_by_id(players, tournament->entrants[i].who.player);
        if (player && !tournament->entrants[i].is_withdrawn)
            send_to(player->session, speaker, for_players);
    }
    for (int i = 0; i < director->watchers.count; i++) {
        struct session *session = director->watchers.entries[i].item;
        if (session->player->id != tournament->organiser &&
            !tournament_is_entered_by(tournament, session->player->id))
            send_to(session, speaker, for_others);
    }
    const struct player *organiser = player_by_id(players, tournament->organiser);
    if (organiser && !tournament_is_entered_by(tournament, organiser->id))
        send_to(organiser->session, speaker, for_others);
}

void news_send(struct director *director)
{
    struct buffer for_players = {0}, for_others = {0};
    write_line(&for_players, director, true);
    write_line(&for_others, director, false);
    send_to_all(director, NULL, &for_players, &for_others);
    buffer_free(&for_players);
    buffer_free(&for_others);
    director->news_at_ms = NEVER_MS;
}

void news_say(const struct director *director, const struct player *speaker, const char *text)
{
    struct buffer line = {0};
    message_write(&line, &(struct message){MESSAGE_TOLD, .text = text,
                                           .speaker = speaker ? speaker->name : "ai-referee",
                                           .about_tournament = director->tournament.id});
    send_to_all(director, speaker, &line, &line);
    buffer_free(&line);
}

void news_watch(struct director *director, struct session *session)
{
    news_stop_watching(director->directors, session);
    id_index_add(&director->directors->watched, session->serial, director);
    id_index_add(&director->watchers, session->serial, session);
}

void news_stop_watching(struct directors *directors, const struct session *session)
{
    struct id_index *watched = &directors->watched;
    if (!id_index_has(watched, session->serial))
        return;
    struct director *director = watched->entries[id_index_after(watched, session->serial) - 1].item;
    id_index_remove(&director->watchers, session->serial);
    id_index_remove(watched, session->serial);
}
