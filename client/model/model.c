#include "client/model/model.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/text/text.h"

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

static void enter(struct model *model, int64_t id, const struct numbers *seats)
{
    model_forget_lobby(model, id);
    if (model->lobby_count == MAX_LOBBIES)
        model_forget_lobby(model, model->lobbies[0]->id);
    struct lobby *lobby = lobby_new(id);
    for (int i = 0; i < seats->count; i++)
        lobby->my_seats |= seat_bit((int)seats->items[i]);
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

static bool list(struct model *model, int64_t id, const struct lobby_message *told)
{
    /* A lobby in a state that we lack can be watched, like one that is playing. */
    struct listed listed = {
        .id = id,
        .state = keyword_is_known(&told->state) ? told->state.index : LOBBY_PLAYING,
        .settings = told->settings.known,
        .unknown_settings = told->settings.unknown,
        .watchers = told->watchers,
    };
    keyword_keep_unknown(listed.unknown_state, &told->state);
    text_copy(listed.names, sizeof listed.names, told->names);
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

bool model_apply(struct model *model, const struct message *event, int64_t now_ms)
{
    if (MESSAGE_FORMATS[event->kind].subject == SUBJECT_REVIEW)
        return review_apply(&model->review, event);
    if (event->kind == MESSAGE_LISTED)
        return list(model, event->id, &event->lobby);
    if (event->kind == MESSAGE_ENTER) {
        enter(model, event->id, &event->own_seats);
        return true;
    }
    if (event->kind == MESSAGE_GONE) {
        unlist(model, event->id);
        model_forget_lobby(model, event->id);
        return true;
    }
    struct lobby *lobby = model_lobby(model, event->id);
    return lobby && lobby_take_event(lobby, event, now_ms);
}

void model_clear(struct model *model)
{
    for (int i = 0; i < model->lobby_count; i++)
        lobby_delete(model->lobbies[i]);
    free(model->listed);
    review_free(&model->review);
    *model = (struct model){0};
}
