/* All that the client knows of a server: a fold over its events, with no I/O and no clock.
 * A zeroed model is empty. It stays bounded and sound whatever it is fed. */
#pragma once

#include "client/model/review.h"
#include "client/model/table.h"

/* Past these, the oldest table is forgotten and further lobbies go unlisted. */
enum { MAX_TABLES = 256, MAX_LISTED = 1000 };

struct listed {
    int64_t id;
    enum table_state state;
    struct settings settings; /* without moves */
    char names[MAX_PLAYERS * NAME_BYTES];
    int seated;
    int watchers;
};

struct model {
    struct table *tables[MAX_TABLES]; /* the lobbies that we are in, as we entered them */
    int table_count;
    struct listed *listed; /* the public lobbies, by id */
    int listed_count;
    struct review review;
};

/* False if the event is not about the model, or is nonsense. It may free any table. */
bool model_apply(struct model *model, const struct line *event, int64_t now_ms);

/* These two give NULL if there is none. */
struct table *model_table(const struct model *model, int64_t id);
const struct listed *model_listed(const struct model *model, int64_t id);

/* The table leaves the model, and is the caller's to free. */
struct table *model_take_table(struct model *model, int64_t id);
void model_forget_table(struct model *model, int64_t id);

/* Leaves the model empty, and ready for use. */
void model_free(struct model *model);
