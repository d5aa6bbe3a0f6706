#include "tests/unit/lobby/table.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "server/lobby/announce.h"
#include "server/lobby/apply.h"
#include "server/lobby/journal.h"
#include "tests/support/test.h"
#include "tests/unit/game/games.h"

void table_open(struct table *table, const char *settings)
{
    *table = (struct table){.moment = {.now_ms = 1000, .next_game_id = 1}};
    char *text = memory_copy_text(settings);
    struct line line;
    struct settings read;
    if (!line_parse_arguments(&line, text, strlen(text), &table->problem) ||
        !settings_read(&line, &read, &table->problem))
        fail_because("%s: %s", settings, table->problem.text);
    lobby_init(&table->lobby, 7, ANN, "", read);
    free(text);
}

void table_start(struct table *table, const char *settings)
{
    table_open(table, settings);
    table->lobby.settings.first = 1;
    for (int player = 1; player <= lobby_seat_count(&table->lobby); player++)
        table_do(table, joining(player));
}

void table_close(struct table *table)
{
    lobby_free(&table->lobby);
    buffer_free(&table->news);
    buffer_free(&table->journal);
}

bool table_try(struct table *table, struct request request)
{
    struct decision decision;
    buffer_clear(&table->news);
    if (!lobby_decide(&table->lobby, &request, &table->moment, &decision, &table->problem))
        return false;
    table->moment.next_game_id += decision_find(&decision, EVENT_STARTED) != NULL;
    struct buffer entry = {0};
    if (journal_write_decision(&entry, &table->lobby, &decision))
        buffer_clear(&table->journal);
    buffer_add(&table->journal, buffer_text(&entry));
    buffer_free(&entry);
    lobby_apply(&table->lobby, &decision, &table->news);
    clock_run(&table->lobby, true, table->moment.now_ms);
    return true;
}

const char *table_do(struct table *table, struct request request)
{
    if (!table_try(table, request))
        fail_because("refused: %s", table->problem.text);
    return buffer_text(&table->news);
}

void table_refuses(struct table *table, struct request request, enum error code)
{
    if (table_try(table, request))
        fail_because("granted: %s", buffer_text(&table->news));
    assert_string_equal(ERROR_NAMES[table->problem.code], ERROR_NAMES[code]);
}

const char *table_play(struct table *table, const char *words)
{
    char *copy = memory_copy_text(words);
    for (char *rest = copy, *word; (word = strsep(&rest, " "));) {
        int seat = lobby_seat_on_turn(&table->lobby);
        struct request request = acting(table->lobby.seats[seat].occupant.player, word);
        request.seat = seat;
        table_do(table, request);
    }
    free(copy);
    return buffer_text(&table->news);
}

const char *table_snapshot(struct table *table)
{
    buffer_clear(&table->news);
    announce_snapshot(&table->news, &table->lobby, NO_PLAYER, table->moment.now_ms);
    return table->news.bytes;
}

struct request joining(int64_t player)
{
    struct request request = {REQUEST_JOIN, player, .occupant = {SEAT_HUMAN, .player = player}};
    snprintf(request.occupant.name, NAME_BYTES, "p%d", (int)player);
    return request;
}

struct request joining_with(int64_t player, const char *companion)
{
    struct request request = joining(player);
    request.is_companion = true;
    snprintf(request.occupant.name, NAME_BYTES, "%s", companion);
    return request;
}

struct request adding_ai(int level, int seat)
{
    return (struct request){REQUEST_ADD_AI, ANN, seat,
                            .occupant = {SEAT_AI, .name = "ai", .ai = {level, .seed = 5}}};
}

struct request acting(int64_t player, const char *word)
{
    return (struct request){REQUEST_ACT, player, .action = action_named(word)};
}

struct request asking(int64_t player, enum proposal what)
{
    return (struct request){REQUEST_ASK, player, .what = what};
}

struct request simply(int64_t player, enum request_kind kind)
{
    return (struct request){kind, .player = player};
}
