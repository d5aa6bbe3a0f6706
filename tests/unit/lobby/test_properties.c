/* Random requests, legal and not, under every rule and opening. */
#include <limits.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "server/lobby/announce.h"
#include "server/lobby/journal.h"
#include "tests/support/test.h"
#include "tests/unit/game/games.h"
#include "tests/unit/lobby/fixture.h"

enum { ROUNDS = 4, REQUESTS = 400, REWRITE_EVERY = 70 };

static struct lobby_request random_move(const struct fixture *fixture, struct random *random,
                                        int64_t player)
{
    int seat = lobby_seat_on_turn(&fixture->lobby);
    struct lobby_request request = {decide_act, player,
                                    .action = random_action(&fixture->lobby.game, random)};
    if (seat != NO_SEAT && random_below(random, 8) > 0) {
        request.player = fixture->lobby.seats[seat].occupant.player;
        request.seat = seat;
    }
    return request;
}

static struct lobby_request random_request(const struct fixture *fixture, struct random *random)
{
    int players = lobby_seat_count(&fixture->lobby);
    int64_t player = 1 + random_below(random, players + 1);
    int roll = random_below(random, fixture->lobby.state == LOBBY_PLAYING ? 200 : 50);
    struct lobby_request ai = adding_ai(1 + roll, random_below(random, players + 2));
    ai.player = lobby_creator(&fixture->lobby) ? lobby_creator(&fixture->lobby) : player;
    if (roll < 2)
        return ai;
    if (roll < 3)
        return simply(player, decide_leave);
    if (roll < 4)
        return simply(player, decide_resign);
    if (roll < 5)
        return (struct lobby_request){decide_forfeit, .seat = 1 + random_below(random, players),
                                      .reason = END_TIME};
    if (roll < 7)
        return joining_with(player, "friend");
    if (roll < 10)
        return simply(player, decide_decline);
    if (roll < 20)
        return joining(player);
    if (roll < 50)
        return asking(player, (enum proposal)random_below(random, PROPOSAL_COUNT));
    return random_move(fixture, random, player);
}

static void assert_game_is_sound(const struct lobby *lobby)
{
    const struct game *game = &lobby->game;
    int stones = 0;
    for (int i = 0; i < game->action_count; i++) {
        const struct past_action *action = &game->actions[i];
        if (past_action_is_move(action) && !point_is_pass(action->at)) {
            assert_int_equal(board_get(&game->board, action->at), action->color);
            stones++;
        }
    }
    assert_int_equal(game->board.stones, stones);
    assert_int_equal(game_is_over(game), lobby->state == LOBBY_OVER);
    if (lobby->state != LOBBY_PLAYING)
        return;
    assert_true(game_seats_left(game) >= 2);
    assert_true(board_empty_points(&game->board) > 0);
    assert_int_equal(lobby_seats_of_kind(lobby, SEAT_EMPTY), 0);
    const struct seat *on_turn = &lobby->seats[lobby_seat_on_turn(lobby)];
    assert_false(on_turn->out);
    assert_true(on_turn->occupant.kind == SEAT_AI || on_turn->occupant.player != NO_PLAYER);
}

static void assert_seats_are_sound(const struct lobby *lobby)
{
    for (int seat = 1; seat <= lobby_seat_count(lobby); seat++) {
        const struct occupant *occupant = &lobby->seats[seat].occupant;
        assert_true(lobby->seats[seat].left_ms >= 0);
        assert_true(occupant->player == NO_PLAYER || lobby_creator(lobby) != NO_PLAYER);
        assert_true(occupant->kind != SEAT_EMPTY || !seat_in(lobby->proposal.agreed, seat));
        for (int other = 1; other < seat && occupant->kind != SEAT_EMPTY; other++)
            assert_string_not_equal(occupant->symbol, lobby->seats[other].occupant.symbol);
    }
}

static void assert_journal_gives_it_back(struct fixture *fixture, const char *header)
{
    struct lobby recovered;
    struct buffer snapshot = {0};
    char *opening = memory_copy_text(header);
    char *changes = memory_copy_text(buffer_text(&fixture->journal));
    assert_true(journal_read_header(opening, fixture->lobby.id, &recovered, &fixture->problem));
    assert_true(journal_replay(changes, &recovered, &fixture->problem));
    free(opening);
    free(changes);
    fixture->lobby.stopwatch = (struct stopwatch){0};
    announce_snapshot(&snapshot, &recovered, NO_PLAYER, 0);
    assert_string_equal(snapshot.bytes, fixture_snapshot(fixture));
    assert_int_equal(lobby_creator(&recovered), lobby_creator(&fixture->lobby));
    assert_int_equal(recovered.turn, fixture->lobby.turn);
    assert_int_equal(recovered.games_together, fixture->lobby.games_together);
    assert_int_equal(recovered.acted, fixture->lobby.acted);
    assert_int_equal(recovered.timed_action_count, fixture->lobby.timed_action_count);
    for (int i = 0; i < recovered.timed_action_count; i++) {
        const struct timed_action *timed = &fixture->lobby.timed_actions[i];
        assert_int_equal(recovered.timed_actions[i].index, timed->index);
        assert_int_equal(recovered.timed_actions[i].seat, timed->seat);
        assert_int_equal(recovered.timed_actions[i].gained_ms, timed->gained_ms);
    }
    for (int seat = 1; seat <= MAX_PLAYERS; seat++) {
        assert_int_equal(recovered.seats[seat].proposals, fixture->lobby.seats[seat].proposals);
        const struct occupant *occupant = &fixture->lobby.seats[seat].occupant;
        assert_int_equal(recovered.seats[seat].occupant.player, occupant->player);
        assert_int_equal(recovered.seats[seat].occupant.ai.seed, occupant->ai.seed);
    }
    buffer_free(&snapshot);
    lobby_free(&recovered);
}

static void rewrite_journal(struct fixture *fixture, const char *header)
{
    assert_journal_gives_it_back(fixture, header);
    fixture->entries = INT_MAX;
    fixture_do(fixture, simply(ANN, decide_nothing));
    assert_int_equal(fixture->entries, 1);
    assert_journal_gives_it_back(fixture, header);
}

/* Returns the number of games that were started. */
static int exercise(const char *settings, struct random *random)
{
    struct fixture fixture;
    struct buffer header = {0};
    fixture_open(&fixture, settings);
    journal_write_header(&header, &fixture.lobby);
    for (int i = 0; i < REQUESTS; i++) {
        fixture.moment.now_ms += random_below(random, 500);
        fixture.moment.seed = (uint32_t)random_next(random);
        int64_t turn = fixture.lobby.turn;
        char *before = memory_copy_text(fixture_snapshot(&fixture));
        if (fixture_try(&fixture, random_request(&fixture, random)))
            assert_int_equal(strstr(buffer_text(&fixture.news), "TURN ") != NULL,
                             fixture.lobby.turn > turn && fixture.lobby.state == LOBBY_PLAYING);
        else
            assert_string_equal(fixture_snapshot(&fixture), before);
        free(before);
        assert_game_is_sound(&fixture.lobby);
        assert_seats_are_sound(&fixture.lobby);
        if (i % REWRITE_EVERY == 0)
            rewrite_journal(&fixture, header.bytes);
    }
    assert_journal_gives_it_back(&fixture, header.bytes);
    int games = (int)fixture.moment.next_game_id - 1;
    buffer_free(&header);
    fixture_close(&fixture);
    return games;
}

TEST(no_request_breaks_a_lobby_under_any_rule_or_opening)
{
    struct random random = {1};
    for (int rule = 0; rule < RULE_COUNT; rule++) {
        for (int opening = 0; opening < OPENING_COUNT; opening++) {
            char settings[100];
            snprintf(settings, sizeof settings, "rule=%s opening=%s size=9 clock=%s",
                     RULE_NAMES[rule], OPENING_NAMES[opening],
                     (rule + opening) % 2 ? "none" : "20s+1");
            assert_true(exercise(settings, &random) > 0);
        }
    }
}

TEST(no_request_breaks_a_lobby_of_any_size)
{
    struct random random = {2};
    int games = 0;
    for (int players = MIN_PLAYERS; players <= MAX_PLAYERS; players++) {
        for (int round = 0; round < ROUNDS; round++) {
            char settings[100];
            snprintf(settings, sizeof settings, "players=%d size=%dx4 k=4 clock=1+1 %s", players,
                     3 + round, round % 2 ? "opening=center" : "moves=a1,b2");
            games += exercise(settings, &random);
        }
    }
    assert_true(games > MAX_PLAYERS * ROUNDS);
}

TEST(moving_and_undoing_for_ever_does_not_grow_the_journal)
{
    struct fixture fixture;
    fixture_start(&fixture, "clock=1+1");
    fixture_play(&fixture, "h8 h9");
    for (int i = 0; i < 1000; i++) {
        fixture_play(&fixture, "a1");
        fixture_do(&fixture, asking(ANN, PROPOSAL_UNDO));
        fixture_do(&fixture, asking(BOB, PROPOSAL_UNDO));
        assert_in_range(fixture.journal.length, 1, 5000);
    }
    fixture_close(&fixture);
}

TEST(a_damaged_journal_is_refused)
{
    static const char *const DAMAGED[] = {
        "MOVE seat=1 color=1 at=z9\n",
        "MOVE seat=3 color=1 at=a1\n",
        "MOVE seat=1 color=3 at=a1\n",
        "UNDONE kept=1\n",
        "STARTED game=1 colors=1,1\n",
        "ENDED reason=line\n",
        "SEATED seat=1\n",
        "CARRIED halves1=-1\n",
        "HELD seat=3\n",
        "TIMED seat=1 action=1\n",
        "NONSENSE\n",
        "\xff\n",
    };
    for (int i = 0; i < COUNT_OF(DAMAGED); i++) {
        struct fixture fixture;
        fixture_start(&fixture, "size=3");
        char *text = memory_copy_text(DAMAGED[i]);
        assert_false(journal_replay(text, &fixture.lobby, &fixture.problem));
        free(text);
        fixture_close(&fixture);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_request_breaks_a_lobby_under_any_rule_or_opening),
        cmocka_unit_test(no_request_breaks_a_lobby_of_any_size),
        cmocka_unit_test(moving_and_undoing_for_ever_does_not_grow_the_journal),
        cmocka_unit_test(a_damaged_journal_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
