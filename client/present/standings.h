/* A tournament in words, and as a table. Each function appends. */
#pragma once

#include "client/model/tournament.h"
#include "client/present/page.h"

/* "round 2 of 5", "not started" or "over". */
void describe_stage(struct buffer *out, const struct listed_tournament *tournament);

/* "Swiss, 5 rounds, Renju 15x15, 5+3". */
void describe_format(struct buffer *out, const struct listed_tournament *tournament);

/* "0:25", until a next round that is timed. */
void describe_countdown(struct buffer *out, const struct listed_tournament *tournament,
                        int64_t now_ms);

/* What is being waited for, and why the user has no game; or who has won. */
void describe_wait(struct buffer *out, const struct listed_tournament *tournament,
                   const struct cross_table *table, const char *user, int64_t now_ms);

/* "won against bob", or "had a bye". */
void describe_cell(struct buffer *out, const struct cross_table *table, struct table_cell cell);

/* "/tournament VERB N NAME", which is read rightly whatever the name. */
void standings_write_command(struct buffer *out, const char *verb, const struct cross_table *table,
                             const struct table_row *player);

/* A row that leads to it. */
void standings_add_tournament(struct page *page, const struct listed_tournament *tournament);

/* The standings, with as many of the last rounds as fit that width. With 0, they have every round,
 * and are only to be read; otherwise each row leads to its player. */
void standings_add_table(struct page *page, const struct cross_table *table, const char *user,
                         int width);

/* A short row for each running game, which leads to its board. */
void standings_add_boards(struct page *page, const struct cross_table *table, const char *code);
