/* What a server has said of a tournament, and of its players. */
#pragma once

#include "common/protocol/message.h"
#include "common/text/name.h"

struct listed_tournament {
    int64_t id;
    int64_t told_ms;
    char title[TITLE_BYTES];
    enum lobby_state state;
    struct keyword system;
    int round;
    int rounds;
    int entrants;
    int running;
    int64_t round_at_ms; /* 0 unless the next round is timed */
    struct announced_settings settings;
    char organiser[NAME_BYTES];
    char code[LABEL_BYTES];
    bool is_entered;
};

struct listed_tournament listed_tournament_read(const struct message *event, int64_t now_ms);

enum { POINTS_BYTES = 12 };

struct table_row {
    char name[NAME_BYTES];
    char points[POINTS_BYTES];
    char buchholz[POINTS_BYTES];
    char berger[POINTS_BYTES];
    bool is_bot;
    bool is_withdrawn;
    int64_t lobby; /* where they are playing, or 0 */
    int rounds;
    struct table_cell {
        enum result result;
        int opponent; /* a rank, or 0 */
    } cells[MAX_ROUNDS];
};

/* Best first. Zeroed, it is empty. */
struct cross_table {
    int64_t tournament;
    struct table_row *rows; /* owned */
    int count;
};

/* Rows past MAX_ENTRANTS are dropped. */
void cross_table_add(struct cross_table *table, const struct standing_message *told);
void cross_table_free(struct cross_table *table);

/* These two give NULL if there is none. */
const struct table_row *cross_table_at(const struct cross_table *table, int rank);
const struct table_row *cross_table_find(const struct cross_table *table, const char *name);
