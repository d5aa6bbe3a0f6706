#include "client/model/model.h"

#include <stdlib.h>

#include "common/base/memory.h"

struct lobby *model_lobby(const struct model *model, int64_t id)
{
    for (int i = 0; i < model->lobby_count; i++)
        if (model->lobbies[i]->id == id)
            return model->lobbies[i];
    return NULL;
}

bool model_has_seat(const struct model *model, int64_t lobby)
{
    const struct lobby *known = model_lobby(model, lobby);
    return known && known->my_seats;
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

static bool list(struct model *model, int64_t id, const struct lobby_message *told)
{
    unlist(model, id);
    if (model->listed_count == MAX_LISTED)
        return false;
    if (!model->listed)
        model->listed = memory_alloc(MAX_LISTED, sizeof *model->listed);
    int place = listed_place(model, id);
    for (int i = model->listed_count++; i > place; i--)
        model->listed[i] = model->listed[i - 1];
    model->listed[place] = listed_read(id, told);
    return true;
}

static bool add_person(struct model *model, const struct online_message *told)
{
    if (model->people_count == MAX_PEOPLE)
        return false;
    if (!model->people)
        model->people = memory_alloc(MAX_PEOPLE, sizeof *model->people);
    model->people[model->people_count++] = person_make(told->name, told->rating, told->is_bot);
    return true;
}

const struct invitation *model_invitation(const struct model *model, int64_t lobby)
{
    for (int i = 0; i < model->invitation_count; i++)
        if (model->invitations[i].lobby == lobby)
            return &model->invitations[i];
    return NULL;
}

void model_forget_invitation(struct model *model, int64_t lobby)
{
    int kept = 0;
    for (int i = 0; i < model->invitation_count; i++)
        if (model->invitations[i].lobby != lobby)
            model->invitations[kept++] = model->invitations[i];
    model->invitation_count = kept;
}

static bool add_invitation(struct model *model, int64_t lobby, const struct invited_message *told)
{
    if (model_invitation(model, lobby) || model->invitation_count == MAX_INVITATIONS)
        return false;
    model->invitations[model->invitation_count++] = (struct invitation){
        lobby, person_make(told->from, told->rating, told->is_bot), told->settings};
    return true;
}

static bool list_tournament(struct model *model, const struct message *event, int64_t now_ms)
{
    int place = 0;
    while (place < model->tournament_count && model->tournaments[place].id != event->id)
        place++;
    if (place == MAX_TOURNAMENTS)
        return false;
    if (place == model->tournament_count)
        model->tournaments = memory_resize(model->tournaments, (size_t)++model->tournament_count,
                                           sizeof *model->tournaments);
    model->tournaments[place] = listed_tournament_read(event, now_ms);
    return true;
}

void model_forget_tournaments(struct model *model, int64_t since_ms)
{
    int kept = 0;
    for (int i = 0; i < model->tournament_count; i++)
        if (model->tournaments[i].told_ms >= since_ms)
            model->tournaments[kept++] = model->tournaments[i];
    model->tournament_count = kept;
}

bool model_apply(struct model *model, const struct message *event, int64_t now_ms)
{
    if (MESSAGE_FORMATS[event->kind].subject == SUBJECT_REVIEW)
        return review_apply(&model->review, event);
    if (MESSAGE_FORMATS[event->kind].subject == SUBJECT_ANALYSIS)
        return analysis_apply(&model->analysis, event);
    if (event->kind == MESSAGE_LISTED)
        return list(model, event->id, &event->lobby);
    if (event->kind == MESSAGE_TOURNAMENT)
        return list_tournament(model, event, now_ms);
    if (event->kind == MESSAGE_ONLINE)
        return add_person(model, &event->online);
    if (event->kind == MESSAGE_INVITED)
        return add_invitation(model, event->id, &event->invited);
    if (event->kind == MESSAGE_ENTER) {
        if (event->own_seats.count > 0)
            model_forget_invitation(model, event->id);
        enter(model, event->id, &event->own_seats);
        return true;
    }
    if (event->kind == MESSAGE_GONE) {
        unlist(model, event->id);
        model_forget_invitation(model, event->id);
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
    free(model->people);
    free(model->tournaments);
    review_free(&model->review);
    analysis_free(&model->analysis);
    *model = (struct model){0};
}
