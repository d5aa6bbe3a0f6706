#include "tests/unit/lobby/fixture.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "server/lobby/announce.h"
#include "server/lobby/apply.h"
#include "server/lobby/journal.h"
#include "tests/support/test.h"
#include "tests/unit/game/games.h"

void fixture_open(struct fixture *fixture, const char *settings)
{
    *fixture = (struct fixture){.moment = {.now_ms = 1000, .next_game_id = 1}};
    char *text = memory_copy_text(settings);
    struct line line;
    struct settings read;
    if (!line_parse_arguments(&line, text, strlen(text), &fixture->problem) ||
        !settings_read(&line, &read, &fixture->problem))
        fail_because("%s: %s", settings, fixture->problem.text);
    lobby_init(&fixture->lobby, 7, (struct owner){OWNER_PLAYER, .id = ANN}, "", read);
    free(text);
}

void fixture_start(struct fixture *fixture, const char *settings)
{
    fixture_open(fixture, settings);
    fixture->lobby.settings.first = 1;
    for (int player = 1; player <= lobby_seat_count(&fixture->lobby); player++)
        fixture_do(fixture, joining(player));
}

void fixture_close(struct fixture *fixture)
{
    lobby_free(&fixture->lobby);
    buffer_free(&fixture->news);
    buffer_free(&fixture->journal);
}

void fixture_apply(struct fixture *fixture, const struct decision *decision)
{
    fixture->moment.next_game_id += decision_find(decision, CHANGE_STARTED) != NULL;
    struct buffer entry = {0};
    if (journal_write_decision(&entry, &fixture->lobby, decision, fixture->entries)) {
        buffer_clear(&fixture->journal);
        fixture->entries = 0;
    }
    fixture->entries++;
    buffer_add(&fixture->journal, buffer_text(&entry));
    buffer_free(&entry);
    lobby_apply(&fixture->lobby, decision, &fixture->news);
    clock_update(&fixture->lobby, NULL, fixture->moment.now_ms);
}

bool fixture_try(struct fixture *fixture, struct lobby_request request)
{
    struct decision decision;
    buffer_clear(&fixture->news);
    if (!lobby_decide(&fixture->lobby, &request, &fixture->moment, &decision, &fixture->problem))
        return false;
    fixture_apply(fixture, &decision);
    return true;
}

const char *fixture_do(struct fixture *fixture, struct lobby_request request)
{
    if (!fixture_try(fixture, request))
        fail_because("refused: %s", fixture->problem.text);
    return buffer_text(&fixture->news);
}

void fixture_refuses(struct fixture *fixture, struct lobby_request request, enum error code)
{
    if (fixture_try(fixture, request))
        fail_because("granted: %s", buffer_text(&fixture->news));
    assert_string_equal(ERROR_NAMES[fixture->problem.code], ERROR_NAMES[code]);
}

const char *fixture_play(struct fixture *fixture, const char *words)
{
    char *copy = memory_copy_text(words);
    for (char *rest = copy, *word; (word = strsep(&rest, " "));) {
        int seat = lobby_seat_on_turn(&fixture->lobby);
        struct lobby_request request = acting(fixture->lobby.seats[seat].occupant.player, word);
        request.seat = seat;
        fixture_do(fixture, request);
    }
    free(copy);
    return buffer_text(&fixture->news);
}

const char *fixture_snapshot(struct fixture *fixture)
{
    buffer_clear(&fixture->news);
    announce_snapshot(&fixture->news, &fixture->lobby, NO_PLAYER, fixture->moment.now_ms);
    return fixture->news.bytes;
}

struct lobby_request joining(int64_t player)
{
    struct lobby_request request = {decide_join, player, .occupant = {SEAT_HUMAN, .player = player},
                                    .is_account = true};
    snprintf(request.occupant.name, NAME_BYTES, "p%d", (int)player);
    return request;
}

struct lobby_request joining_with(int64_t player, const char *companion)
{
    struct lobby_request request = joining(player);
    request.is_companion = true;
    snprintf(request.occupant.name, NAME_BYTES, "%s", companion);
    return request;
}

struct lobby_request adding_ai(int level, int seat)
{
    return (struct lobby_request){decide_add_ai, ANN, seat,
                                  .occupant = {SEAT_AI, .name = "ai", .ai = {level, .seed = 5}}};
}

struct lobby_request acting(int64_t player, const char *word)
{
    return (struct lobby_request){decide_act, player, .action = action_named(word)};
}

struct lobby_request asking(int64_t player, enum proposal what)
{
    return (struct lobby_request){decide_ask, player, .what = what};
}

struct lobby_request simply(int64_t player, request_decider *kind)
{
    return (struct lobby_request){kind, .player = player};
}
