#include "client/app/hall.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/sys/now.h"
#include "common/text/text.h"

void hall_close(struct hall *hall)
{
    hall->tournament = (struct listed_tournament){0};
    cross_table_free(&hall->table);
    buffer_free(&hall->announcement);
    hall->is_watched = false;
    hall->edition++;
}

void hall_open(struct hall *hall, int64_t id, const char *code)
{
    if (hall->tournament.id != id)
        hall_close(hall);
    hall->tournament.id = id;
    if (code && *code)
        text_copy(hall->tournament.code, sizeof hall->tournament.code, code);
}

struct code_key hall_code_key(const struct hall *hall)
{
    struct code_key key = {""};
    if (*hall->tournament.code)
        snprintf(key.text, sizeof key.text, " code=%s", hall->tournament.code);
    return key;
}

static void on_standings(void *context, struct reply *reply, const struct problem *failure)
{
    struct hall *hall = context;
    struct completion done = hall->done;
    hall->is_loading = false;
    if (!failure) {
        cross_table_free(&hall->table);
        hall->table.tournament = hall->tournament.id;
        for (const struct message *row; (row = reply_take_row(reply, MESSAGE_STANDING));)
            if (row->id == hall->tournament.id)
                cross_table_add(&hall->table, &row->standing);
    } else if (!hall->tournament.told_ms) {
        hall_close(hall);
    }
    hall->done = (struct completion){0};
    if (done.call)
        completion_call(done, reply, failure);
}

static bool ask_for_standings(struct hall *hall, struct problem *problem)
{
    hall->is_stale = false;
    return net_request(hall->net, (struct completion){on_standings, hall}, problem,
                       "TOURNAMENT standings %" PRId64 "%s", hall->tournament.id,
                       hall_code_key(hall).text);
}

static void on_watching(void *context, struct reply *reply, const struct problem *failure)
{
    struct problem problem;
    if (failure || !ask_for_standings(context, &problem))
        on_standings(context, reply, failure ? failure : &problem);
}

bool hall_load(struct hall *hall, struct completion done, struct problem *problem)
{
    if (!net_request(hall->net, (struct completion){on_watching, hall}, problem,
                     "TOURNAMENT watch %" PRId64 "%s", hall->tournament.id,
                     hall_code_key(hall).text))
        return false;
    hall->is_watched = hall->is_loading = true;
    hall->done = done;
    return true;
}

void hall_refresh(struct hall *hall)
{
    struct problem ignored;
    if (!hall->is_loading && !hall->is_watched)
        hall_load(hall, (struct completion){0}, &ignored);
    else if (!hall->is_loading && hall->is_stale)
        hall->is_loading = ask_for_standings(hall, &ignored);
}

bool hall_is_organised_by_user(const struct hall *hall)
{
    return strcmp(hall->tournament.organiser, hall->net->login.name) == 0;
}

bool hall_expects_user(const struct hall *hall)
{
    return hall->tournament.is_entered && hall->tournament.state != LOBBY_OVER;
}

static void take_news(struct hall *hall, const struct listed_tournament *news)
{
    struct listed_tournament before = hall->tournament;
    hall->tournament = *news;
    hall->is_stale = true;
    if (news->state != before.state || news->round != before.round ||
        (news->running == 0) != (before.running == 0) || news->is_entered != before.is_entered)
        hall->edition++;
    else if (before.told_ms && news->entrants != before.entrants)
        frontend_note(hall->frontend, NOTE_PLAY, "The tournament has %d player%s.", news->entrants,
                      news->entrants == 1 ? "" : "s");
}

static void take_announcement(struct hall *hall, const struct message *event)
{
    struct buffer text = {0};
    buffer_printf(&text, "%s (to all): %s", event->speaker, event->text);
    frontend_note(hall->frontend, NOTE_TOLD, "%s", text.bytes);
    if (event->about_tournament == hall->tournament.id) {
        buffer_clear(&hall->announcement);
        buffer_add(&hall->announcement, text.bytes);
    }
    buffer_free(&text);
}

void hall_take_event(struct hall *hall, const struct message *event)
{
    if (event->kind == MESSAGE_TOLD) {
        take_announcement(hall, event);
        return;
    }
    struct listed_tournament news = listed_tournament_read(event, now_ms());
    model_apply(hall->model, event, news.told_ms);
    /* A line of the list is no news, and one that is over is listed without its organiser. */
    if (news.id == hall->tournament.id && *news.organiser)
        take_news(hall, &news);
}
