/* Random games on the real server, under every rule and opening. At every step, someone who has
 * only just arrived must know exactly what someone who saw it all does. */
#include <inttypes.h>

#include "client/model/model.h"
#include "common/base/memory.h"
#include "common/base/random.h"
#include "common/protocol/action_codec.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

enum { STEPS = 16, SIDE = 11, SEED = 5515, THREE = 3 };

struct witness {
    struct peer peer;
    struct model model;
};

struct trial {
    struct random random;
    struct peer players[THREE + 1]; /* by seat */
    struct witness early;
    struct witness late;
    int lobby;
    int choice;          /* each comes up in turn */
    struct buffer story; /* all that the early witness was told */
};

static void take_in(struct witness *witness)
{
    char *copy = memory_copy_text(peer_seen(&witness->peer));
    char *rest = copy;
    for (char *text; (text = strsep(&rest, "\n"));) {
        struct message event;
        if (!*text)
            continue;
        assert_true(message_parse(text, strlen(text), &event));
        model_apply(&witness->model, &event, 0);
        message_free(&event);
    }
    free(copy);
}

static void write_due(struct buffer *out, const struct due *due)
{
    const struct point corners[] = {due->inside.low, due->inside.high, due->outside.low,
                                    due->outside.high};
    buffer_printf(out, "\nturn %" PRId64 " seat %d kind %d choices %u count %d zones ", due->number,
                  due->seat, due->kind, due->choices, due->count);
    points_write(out, corners, COUNT_OF(corners));
    buffer_add(out, " fouls ");
    points_write(out, due->fouls.items, due->fouls.count);
    buffer_add(out, " fifths ");
    points_write(out, due->fifths.items, due->fifths.count);
}

static void write_lobby(struct buffer *out, const struct lobby *lobby)
{
    settings_write(out, &lobby->settings);
    buffer_printf(out, " state %d game %" PRId64 " named %s proposers %u of %d", lobby->state,
                  lobby->game, lobby->opening_name, lobby->proposers,
                  lobby->proposers ? lobby->proposal.index : -1);
    struct message end = outcome_encode(&lobby->outcome);
    message_write_keys(out, &end);
    message_free(&end);
    for (int i = 1; i <= lobby->settings.rules.players; i++) {
        const struct seat *seat = &lobby->seats[i];
        buffer_printf(out, "\n%s %s score %s out %d colour %d", seat->name, seat->symbol,
                      seat->score, seat->out, lobby_color_of(lobby, i));
    }
    write_due(out, &lobby->due);
    for (int i = 0; i < lobby->ply; i++)
        buffer_printf(out, " %s/%d/%d", point_name(lobby->moves[i].at).text, lobby->moves[i].color,
                      lobby->moves[i].seat);
    for (int i = 0; i < SIDE * SIDE; i++)
        buffer_printf(out, "%d", lobby->board.colors[i]);
}

static const struct lobby *compare(struct trial *trial)
{
    peer_must(&trial->early.peer, "PING");
    buffer_add(&trial->story, peer_seen(&trial->early.peer));
    take_in(&trial->early);
    peer_must(&trial->late.peer, "WATCH %d", trial->lobby);
    take_in(&trial->late);
    peer_must(&trial->late.peer, "LEAVE %d", trial->lobby);
    struct buffer live = {0};
    struct buffer snapshot = {0};
    const struct lobby *lobby = model_lobby(&trial->early.model, trial->lobby);
    write_lobby(&live, lobby);
    write_lobby(&snapshot, model_lobby(&trial->late.model, trial->lobby));
    assert_string_equal(live.bytes, snapshot.bytes);
    buffer_free(&live);
    buffer_free(&snapshot);
    return lobby;
}

/* Near the centre, so that lines and fouls come about. */
static struct point pick_point(struct trial *trial, const struct lobby *lobby)
{
    for (int reach = 2;; reach += reach < SIDE / 2 && random_below(&trial->random, 4) == 0) {
        struct point at = point_at(SIDE / 2 - reach + random_below(&trial->random, 2 * reach + 1),
                                   SIDE / 2 - reach + random_below(&trial->random, 2 * reach + 1));
        if (due_allows(&lobby->due, at) && board_get(&lobby->board, at) == NO_STONE)
            return at;
    }
}

static int next_choice(struct trial *trial, unsigned choices)
{
    do
        trial->choice = (trial->choice + 1) % CHOICE_COUNT;
    while (!(choices >> trial->choice & 1));
    return trial->choice;
}

static void write_answer(struct trial *trial, const struct lobby *lobby, struct buffer *out)
{
    const struct due *due = &lobby->due;
    int roll = random_below(&trial->random, 1000);
    buffer_printf(out, "%s %d ",
                  due->kind == ACTION_MOVE    ? "MOVE"
                  : due->kind == ACTION_OFFER ? "OFFER"
                                              : "CHOOSE",
                  trial->lobby);
    if (due->kind == ACTION_MOVE)
        buffer_add(out, roll % 8 == 0 ? "pass" : point_name(pick_point(trial, lobby)).text);
    if (due->kind == ACTION_COUNT)
        buffer_printf(out, "%d", 1 + roll % due->count);
    if (due->kind == ACTION_PICK)
        buffer_add(out, point_name(due->fifths.items[roll % due->fifths.count]).text);
    if (due->kind == ACTION_SWAP)
        buffer_add(out, CHOICE_NAMES[next_choice(trial, due->choices)]);
    for (int i = 0; due->kind == ACTION_OFFER && i < due->count; i++)
        buffer_printf(out, "%s%s", i > 0 ? "," : "", point_name(point_at(i, roll % 2)).text);
}

/* The server may refuse what is chosen; that must change nothing either. */
static void act(struct trial *trial, const struct lobby *lobby)
{
    int roll = random_below(&trial->random, 100);
    int seat = 1 + random_below(&trial->random, lobby->settings.rules.players);
    struct buffer command = {0};
    if (lobby->proposers && roll < 75) {
        while (lobby->proposers >> seat & 1)
            seat = seat % lobby->settings.rules.players + 1;
        buffer_printf(&command, roll < 60 ? "ASK %d %s" : "DECLINE %d%.0s", trial->lobby,
                      lobby->proposal.text);
    } else if (lobby->state == LOBBY_OVER || roll >= 86) {
        buffer_printf(&command, "ASK %d %s", trial->lobby,
                      lobby->state == LOBBY_OVER ? "rematch"
                      : roll >= 98               ? "draw"
                                                 : "undo");
    } else if (roll == 85 || (roll >= 80 && lobby->settings.rules.players == THREE)) {
        buffer_printf(&command, "RESIGN %d", trial->lobby);
    } else {
        seat = lobby->due.seat;
        write_answer(trial, lobby, &command);
    }
    peer_ask(&trial->players[seat], "%s", command.bytes);
    buffer_free(&command);
}

static void play(struct trial *trial, enum rule rule, enum opening opening, int players)
{
    const char *reply =
        peer_ask(&trial->players[1], "CREATE rule=%s opening=%s size=%d players=%d first=1",
                 RULE_NAMES[rule], OPENING_NAMES[opening], SIDE, players);
    if (strncmp(reply, "ERR bad-option", strlen("ERR bad-option")) == 0)
        return;
    trial->lobby = number_of(reply, "lobby");
    peer_must(&trial->early.peer, "WATCH %d", trial->lobby);
    take_in(&trial->early);
    for (int seat = 2; seat <= players; seat++)
        peer_must(&trial->players[seat], "JOIN %d", trial->lobby);
    for (int step = 0; step < STEPS; step++)
        act(trial, compare(trial));
    peer_must(&trial->early.peer, "LEAVE %d", trial->lobby);
    for (int seat = 1; seat <= players; seat++)
        peer_ask(&trial->players[seat], "LEAVE %d", trial->lobby);
}

TEST(a_late_snapshot_gives_the_same_model_as_the_live_events)
{
    struct test_server server = server_start(NULL);
    struct trial trial = {.random = {SEED},
                          .players = {{0},
                                      peer_enter(server.port, "ann"),
                                      peer_enter(server.port, "bob"),
                                      peer_enter(server.port, "cat")},
                          .early.peer = peer_enter(server.port, "early"),
                          .late.peer = peer_enter(server.port, "late")};
    for (enum opening opening = 0; opening < OPENING_COUNT; opening++) {
        for (enum rule rule = 0; rule < RULE_COUNT; rule++)
            play(&trial, rule, opening, 2);
        play(&trial, RULE_FREESTYLE, opening, THREE);
    }
    for (const char *const *event =
             ARGV("\nUNDO", "\nCOLORS", "\nOFFERED", "\nDECLINED", "\nEND", "at=pass",
                  "about=count", "about=fifth", "option=extend", "named=", "score=", "out=yes");
         *event; event++)
        if (!strstr(trial.story.bytes, *event))
            fail_because("the games never had %s", *event);
    for (int seat = 1; seat <= THREE; seat++)
        peer_close(&trial.players[seat]);
    peer_close(&trial.early.peer);
    peer_close(&trial.late.peer);
    model_clear(&trial.early.model);
    model_clear(&trial.late.model);
    buffer_free(&trial.story);
    server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_late_snapshot_gives_the_same_model_as_the_live_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
