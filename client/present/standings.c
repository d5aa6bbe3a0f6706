#include "client/present/standings.h"

#include <inttypes.h>
#include <string.h>

#include "client/present/describe.h"
#include "common/base/number.h"
#include "common/text/text.h"

enum { LEAST_NAME_CELLS = 8, ROUND_CELLS = 4, WIDE_ROUND_CELLS = 5, TWO_DIGITS = 99 };

static const char SCORES_HEADING[] = "Points Buchholz Berger  ";

void describe_stage(struct buffer *out, const struct listed_tournament *tournament)
{
    if (tournament->state == LOBBY_PLAYING)
        buffer_printf(out, "round %d of %d", tournament->round, tournament->rounds);
    else
        buffer_add(out, tournament->state == LOBBY_OVER ? "over" : "not started");
}

void describe_format(struct buffer *out, const struct listed_tournament *tournament)
{
    static const char *const SYSTEMS[SYSTEM_COUNT] = {"Swiss", "Round robin"};
    const struct keyword *system = &tournament->system;
    buffer_printf(out, "%s, ", keyword_is_known(system) ? SYSTEMS[system->index] : system->text);
    if (tournament->rounds > 0)
        buffer_printf(out, "%d round%s, ", tournament->rounds, tournament->rounds == 1 ? "" : "s");
    describe_settings(out, &tournament->settings.known, &tournament->settings.unknown);
}

void describe_countdown(struct buffer *out, const struct listed_tournament *tournament,
                        int64_t now_ms)
{
    describe_clock(out, number_clamp(tournament->round_at_ms - now_ms, 0, INT64_MAX));
}

static void write_own_part(struct buffer *out, const struct cross_table *table,
                           const struct table_row *row, bool is_round_running)
{
    enum result result = row->rounds > 0 ? row->cells[row->rounds - 1].result : RESULT_ABSENT;
    if (row->is_withdrawn)
        buffer_add(out, "You are withdrawn. ");
    else if (is_round_running && (result == RESULT_BYE || result == RESULT_REST))
        buffer_add(out, "You have a bye. ");
    else if (row->rounds > 0)
        buffer_printf(out, "You are in place %d. ", (int)(row - table->rows) + 1);
}

void describe_wait(struct buffer *out, const struct listed_tournament *tournament,
                   const struct cross_table *table, const char *user, int64_t now_ms)
{
    int running = tournament->running;
    const struct table_row *own = cross_table_find(table, user);
    if (own && tournament->state != LOBBY_OVER)
        write_own_part(out, table, own, running > 0);
    if (tournament->state == LOBBY_OVER && tournament->round > 0 && table->count > 0) {
        buffer_printf(out, "The tournament is over, and %s has won it.", table->rows->name);
    } else if (tournament->state == LOBBY_OVER) {
        buffer_add(out, "The tournament was called off.");
    } else if (running > 0) {
        buffer_printf(out, "%d game%s being played.", running, running == 1 ? " is" : "s are");
    } else if (tournament->round_at_ms) {
        buffer_printf(out, "Round %d starts in ", tournament->round + 1);
        describe_countdown(out, tournament, now_ms);
        buffer_add(out, ".");
    } else {
        buffer_printf(out, "Waiting for %s to start round %d.",
                      strcmp(tournament->organiser, user) == 0 ? "you" : tournament->organiser,
                      tournament->round + 1);
    }
}

void describe_cell(struct buffer *out, const struct cross_table *table, struct table_cell cell)
{
    static const char *const PHRASES[RESULT_COUNT] = {
        [RESULT_ABSENT] = "was absent",
        [RESULT_PLAYING] = "is playing",
        [RESULT_WIN] = "won against",
        [RESULT_DRAW] = "drew with",
        [RESULT_LOSS] = "lost to",
        [RESULT_FORFEIT_WIN] = "won by forfeit against",
        [RESULT_FORFEIT_LOSS] = "lost by forfeit to",
        [RESULT_BYE] = "had a bye, worth a win",
        [RESULT_HALF_BYE] = "came late, for half a point",
        [RESULT_REST] = "had a bye",
    };
    const struct table_row *opponent = cross_table_at(table, cell.opponent);
    buffer_printf(out, "%s%s%s", PHRASES[cell.result], opponent ? " " : "",
                  opponent ? opponent->name : "");
}

void standings_write_command(struct buffer *out, const char *verb, const struct cross_table *table,
                             const struct table_row *player)
{
    buffer_printf(out, "/tournament %s %" PRId64 " %s%s", verb, table->tournament,
                  *player->name == '-' ? "-- " : "", player->name);
}

void standings_add_tournament(struct page *page, const struct listed_tournament *tournament)
{
    struct buffer command = {0}, text = {0};
    buffer_printf(&command, "/tournament watch %" PRId64, tournament->id);
    buffer_printf(&text, "Tournament %" PRId64 ", %s: ", tournament->id, tournament->title);
    describe_stage(&text, tournament);
    buffer_printf(&text, ", %d player%s%s. ", tournament->entrants,
                  tournament->entrants == 1 ? "" : "s", tournament->is_entered ? " with you" : "");
    describe_format(&text, tournament);
    page_add(page, command.bytes, "%s", text.bytes);
    buffer_free(&command);
    buffer_free(&text);
}

struct columns {
    int name_cells;
    int round_cells;
    int first_round; /* from 0 */
};

static void write_name(struct buffer *out, const struct table_row *row, const char *user)
{
    buffer_printf(out, "%s%s%s%s", row->name, describe_bot(row->is_bot),
                  strcmp(row->name, user) == 0 ? " (you)" : "", row->is_withdrawn ? " (out)" : "");
}

static struct columns columns_of(const struct cross_table *table, const char *user, int width)
{
    struct columns columns = {LEAST_NAME_CELLS,
                              table->count > TWO_DIGITS ? WIDE_ROUND_CELLS : ROUND_CELLS, 0};
    struct buffer name = {0};
    for (int i = 0; i < table->count; i++) {
        buffer_clear(&name);
        write_name(&name, &table->rows[i], user);
        if (text_width_cells(name.bytes) >= columns.name_cells)
            columns.name_cells = text_width_cells(name.bytes) + 1;
    }
    buffer_free(&name);
    int spare = width - (int)strlen("999 ") - columns.name_cells - (int)strlen(SCORES_HEADING);
    if (width > 0)
        columns.first_round = (int)number_clamp(table->rows->rounds - spare / columns.round_cells,
                                                0, table->rows->rounds);
    return columns;
}

static void write_row(struct buffer *out, const struct table_row *row, const char *user,
                      struct columns columns)
{
    struct buffer text = {0};
    write_name(&text, row, user);
    page_pad(out, text.bytes, columns.name_cells);
    buffer_printf(out, "%6s %8s %6s ", row->points, row->buchholz, row->berger);
    for (int round = columns.first_round; round < row->rounds; round++) {
        buffer_clear(&text);
        /* A precision of 0 leaves out an opponent of 0. */
        buffer_printf(&text, "%c%.0d", RESULT_LETTERS[row->cells[round].result],
                      row->cells[round].opponent);
        buffer_printf(out, " %-*s", columns.round_cells - 1, text.bytes);
    }
    buffer_free(&text);
}

void standings_add_table(struct page *page, const struct cross_table *table, const char *user,
                         int width)
{
    if (table->count == 0) {
        page_add(page, NULL, "Nobody has entered yet.");
        return;
    }
    struct columns columns = columns_of(table, user, width);
    struct buffer text = {0}, command = {0};
    buffer_printf(&text, "    %-*s%s", columns.name_cells, "Name", SCORES_HEADING);
    for (int round = columns.first_round; round < table->rows->rounds; round++)
        buffer_printf(&text, "%-*d", columns.round_cells, round + 1);
    page_add(page, NULL, "%s", text.bytes);
    for (int i = 0; i < table->count; i++) {
        buffer_clear(&text);
        buffer_clear(&command);
        write_row(&text, &table->rows[i], user, columns);
        standings_write_command(&command, "player", table, &table->rows[i]);
        page_add(page, width > 0 ? command.bytes : NULL, "%3d %s", i + 1, text.bytes);
    }
    buffer_free(&text);
    buffer_free(&command);
}

void standings_add_boards(struct page *page, const struct cross_table *table, const char *code)
{
    int first = page->count;
    for (int rank = 1; rank <= table->count; rank++) {
        const struct table_row *row = cross_table_at(table, rank);
        int other = row->lobby && row->rounds > 0 ? row->cells[row->rounds - 1].opponent : 0;
        if (other <= rank || other > table->count)
            continue;
        struct buffer command = {0};
        buffer_printf(&command, "/watch %" PRId64 "%s%s", row->lobby, *code ? " code=" : "", code);
        page_add(page, command.bytes, "%s - %s", row->name, cross_table_at(table, other)->name);
        buffer_free(&command);
    }
    page_mark_short(page, first);
}
