#include "client/model/model.h"

#include <limits.h>
#include <stdlib.h>

#include "client/model/fields.h"
#include "common/base/memory.h"
#include "common/base/words.h"

struct table *model_table(const struct model *model, int64_t id)
{
    for (int i = 0; i < model->table_count; i++)
        if (model->tables[i]->id == id)
            return model->tables[i];
    return NULL;
}

struct table *model_take_table(struct model *model, int64_t id)
{
    struct table *taken = model_table(model, id);
    int kept = 0;
    for (int i = 0; i < model->table_count; i++)
        if (model->tables[i] != taken)
            model->tables[kept++] = model->tables[i];
    model->table_count = kept;
    return taken;
}

void model_forget_table(struct model *model, int64_t id)
{
    table_free(model_take_table(model, id));
}

static void enter(struct model *model, int64_t id, const char *seats)
{
    model_forget_table(model, id);
    if (model->table_count == MAX_TABLES)
        model_forget_table(model, model->tables[0]->id);
    struct table *table = table_new(id);
    for (int seat = 1; seat <= MAX_PLAYERS; seat++)
        if (strchr(seats, '0' + seat))
            table->my_seats |= 1U << seat;
    model->tables[model->table_count++] = table;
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
    int state = words_find(TABLE_STATE_NAMES, TABLE_STATE_COUNT, line_value(event, "state"));
    struct problem ignored;
    if (state < 0 || !settings_read(event, &listed.settings, &ignored))
        return false;
    settings_free(&listed.settings);
    listed.state = (enum table_state)state;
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
        model_forget_table(model, id);
        return true;
    }
    struct table *table = model_table(model, id);
    return review_apply(&model->review, event) || (table && table_apply(table, event, now_ms));
}

void model_free(struct model *model)
{
    for (int i = 0; i < model->table_count; i++)
        table_free(model->tables[i]);
    free(model->listed);
    review_free(&model->review);
    *model = (struct model){0};
}
