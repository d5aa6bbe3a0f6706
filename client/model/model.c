#include "client/model/model.h"

#include <limits.h>
#include <stdlib.h>

#include "client/model/fields.h"
#include "common/base/memory.h"
#include "common/base/words.h"

struct lobby *model_lobby(const struct model *model, int64_t id)
{
    for (int i = 0; i < model->lobby_count; i++)
        if (model->lobbies[i]->id == id)
            return model->lobbies[i];
    return NULL;
}

struct lobby *model_take_lobby(struct model *model, int64_t id)
{
    struct lobby *taken = model_lobby(model, id);
    int kept = 0;
    for (int i = 0; i < model->lobby_count; i++)
        if (model->lobbies[i] != taken)
            model->lobbies[kept++] = model->lobbies[i];
    model->lobby_count = kept;
    return taken;
}

void model_forget_lobby(struct model *model, int64_t id)
{
    lobby_delete(model_take_lobby(model, id));
}

static void enter(struct model *model, int64_t id, const char *seats)
{
    model_forget_lobby(model, id);
    if (model->lobby_count == MAX_LOBBIES)
        model_forget_lobby(model, model->lobbies[0]->id);
    struct lobby *lobby = lobby_new(id);
    for (int seat = 1; seat <= MAX_PLAYERS; seat++)
        if (strchr(seats, '0' + seat))
            lobby->my_seats |= 1U << seat;
    model->lobbies[model->lobby_count++] = lobby;
}

/* Where that lobby is in the list, or would be. */
static int listed_place(const struct model *model, int64_t id)
{
    int place = model->listed_count;
    while (place > 0 && model->listed[place - 1].id >= id)
        place--;
    return place;
}

const struct listed *model_listed(const struct model *model, int64_t id)
{
    int place = listed_place(model, id);
    bool found = place < model->listed_count && model->listed[place].id == id;
    return found ? &model->listed[place] : NULL;
}

static void unlist(struct model *model, int64_t id)
{
    if (!model_listed(model, id))
        return;
    model->listed_count--;
    for (int i = listed_place(model, id); i < model->listed_count; i++)
        model->listed[i] = model->listed[i + 1];
}

static int count_names(const char *names)
{
    int count = *names != '\0';
    for (; *names; names++)
        count += *names == ',';
    return count;
}

static bool list(struct model *model, int64_t id, const struct line *event)
{
    struct listed listed = {.id = id, .watchers = (int)field_number(event, "watchers", INT_MAX)};
    int state = words_find(LOBBY_STATE_NAMES, LOBBY_STATE_COUNT, line_value(event, "state"));
    struct problem ignored;
    if (state < 0 || !settings_read(event, &listed.settings, &ignored))
        return false;
    settings_free(&listed.settings);
    listed.state = (enum lobby_state)state;
    field_copy(event, "names", listed.names, sizeof listed.names);
    listed.seated = count_names(listed.names);

    unlist(model, id);
    if (model->listed_count == MAX_LISTED)
        return false;
    if (!model->listed)
        model->listed = memory_alloc(MAX_LISTED, sizeof *model->listed);
    int place = listed_place(model, id);
    for (int i = model->listed_count++; i > place; i--)
        model->listed[i] = model->listed[i - 1];
    model->listed[place] = listed;
    return true;
}

bool model_apply(struct model *model, const struct line *event, int64_t now_ms)
{
    int64_t id = field_id(event);
    if (id == 0)
        return false;
    if (line_is(event, "LISTED"))
        return list(model, id, event);
    if (line_is(event, "ENTER")) {
        enter(model, id, field_text(event, "seats"));
        return true;
    }
    if (line_is(event, "GONE")) {
        unlist(model, id);
        model_forget_lobby(model, id);
        return true;
    }
    struct lobby *lobby = model_lobby(model, id);
    return review_apply(&model->review, event) || (lobby && lobby_take_event(lobby, event, now_ms));
}

void model_clear(struct model *model)
{
    for (int i = 0; i < model->lobby_count; i++)
        lobby_delete(model->lobbies[i]);
    free(model->listed);
    review_free(&model->review);
    *model = (struct model){0};
}
