#include "client/model/tournament.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/text/text.h"

struct listed_tournament listed_tournament_read(const struct message *event, int64_t now_ms)
{
    const struct tournament_message *told = &event->tournament;
    struct listed_tournament listed = {
        .id = event->id,
        .told_ms = now_ms,
        .state = keyword_is_known(&told->state) ? told->state.index : LOBBY_PLAYING,
        .system = told->system,
        .round = (int)number_clamp(told->round, 0, INT16_MAX),
        .rounds = told->rounds,
        .entrants = told->entrants,
        .running = told->running,
        .round_at_ms = told->wait_ms ? now_ms + number_clamp(told->wait_ms, 0, INT32_MAX) : 0,
        .settings = told->settings,
        .is_entered = told->is_entered,
    };
    text_copy(listed.title, sizeof listed.title, event->text);
    text_copy(listed.organiser, sizeof listed.organiser, told->organiser);
    text_copy(listed.code, sizeof listed.code, told->code);
    return listed;
}

/* "W9,D3,B". A letter that we lack reads as an absence. */
static void read_cells(struct table_row *row, const char *results)
{
    while (results && *results && row->rounds < MAX_ROUNDS) {
        const char *letter = strchr(RESULT_LETTERS, *results);
        row->cells[row->rounds++] =
            (struct table_cell){letter ? (enum result)(letter - RESULT_LETTERS) : RESULT_ABSENT,
                                (int)number_clamp(strtol(results + 1, NULL, 10), 0, MAX_ENTRANTS)};
        results += strcspn(results, ",");
        results += *results != '\0';
    }
}

void cross_table_add(struct cross_table *table, const struct standing_message *told)
{
    if (table->count == MAX_ENTRANTS)
        return;
    table->rows = memory_resize(table->rows, (size_t)table->count + 1, sizeof *table->rows);
    struct table_row *row = &table->rows[table->count++];
    *row = (struct table_row){
        .is_bot = told->is_bot, .is_withdrawn = told->is_withdrawn, .lobby = told->lobby};
    text_copy(row->name, sizeof row->name, told->name);
    text_copy(row->points, sizeof row->points, told->points);
    text_copy(row->buchholz, sizeof row->buchholz, told->buchholz);
    text_copy(row->berger, sizeof row->berger, told->berger);
    read_cells(row, told->results);
}

void cross_table_free(struct cross_table *table)
{
    free(table->rows);
    *table = (struct cross_table){0};
}

const struct table_row *cross_table_at(const struct cross_table *table, int rank)
{
    return rank >= 1 && rank <= table->count ? &table->rows[rank - 1] : NULL;
}

const struct table_row *cross_table_find(const struct cross_table *table, const char *name)
{
    for (int i = 0; i < table->count; i++)
        if (name_equal(table->rows[i].name, name))
            return &table->rows[i];
    return NULL;
}
