#include "common/protocol/action_codec.h"
#include "tests/support/test.h"
#include "tests/unit/game/games.h"

static struct game game;
static struct buffer out;
static struct problem problem;

static void assert_turn(const char *words, const char *expected)
{
    if (*words)
        play(&game, words);
    buffer_clear(&out);
    struct buffer options = {0};
    struct message turn = turn_encode(&game, &options);
    message_write_keys(&out, &turn);
    message_free(&turn);
    buffer_free(&options);
    assert_string_equal(out.bytes + strlen(" turn=0"), expected);
}

TEST(a_turn_says_what_is_due_and_where)
{
    start_game(&game, "rule=renju opening=soosyrv8");
    assert_turn("", " ply=0 seat=1 do=move inside=h8-h8");
    assert_turn("h8", " ply=1 seat=1 do=move inside=g7-i9");
    assert_turn("h9 j10", " ply=3 seat=2 do=choose about=swap options=keep,swap");
    assert_turn("keep a1", " ply=4 seat=2 do=choose about=count options=1,2,3,4,5,6,7,8");
    assert_turn("2 keep", " ply=4 seat=1 do=offer count=2");
    assert_turn("+g7,g8", " ply=4 seat=2 do=choose about=fifth options=g7,g8");
    start_game(&game, "opening=pro");
    assert_turn("h8 h9", " ply=2 seat=1 do=move outside=f6-j10");
    start_game(&game, "opening=swap2");
    assert_turn("a1 a2 a3", " ply=3 seat=2 do=choose about=swap options=keep,swap,extend");
}

TEST(fouls_are_listed_on_blacks_turn_only)
{
    start_game(&game, "rule=renju opening=free");
    assert_turn("f8 a1 g8 a3 h6 a5 h7", " ply=7 seat=2 do=move");
    assert_turn("a7", " ply=8 seat=1 do=move fouls=h8");
}

/* The result points into `out`. */
static struct message send(struct message message)
{
    message.id = 1;
    buffer_clear(&out);
    message_write(&out, &message);
    assert_true(message_parse(out.bytes, out.length - 1, &message));
    return message;
}

static void assert_action_reads_back(struct action *action)
{
    struct buffer word = {0};
    struct message received = send(action_encode(action, &word));
    struct action read;
    assert_true(action_decode(&received, &read, &problem));
    assert_memory_equal(&read, action, sizeof read);
    message_free(&received);
    buffer_free(&word);
}

static void assert_outcome_reads_back(const struct outcome *outcome)
{
    struct message sent = outcome_encode(outcome);
    struct message received = send(sent);
    struct outcome read;
    assert_true(outcome_decode(&received.end, &read));
    assert_memory_equal(&read, outcome, sizeof read);
    message_free(&sent);
    message_free(&received);
}

TEST(every_action_and_outcome_reads_back_from_its_event)
{
    struct random random = {1};
    for (int i = 0; i < 200; i++) {
        game_free(&game);
        start_random_game(&game, 12, &random);
        for (int tries = 0; tries < 400 && !game_is_over(&game); tries++)
            if (referee_play(&game, random_action(&game, &random), &problem)) {
                struct action last = game_action(&game, game.action_count - 1);
                assert_action_reads_back(&last);
            }
        if (game_is_over(&game))
            assert_outcome_reads_back(&game.outcome);
    }
}

TEST(colors_lists_each_seat_once)
{
    int seats[MAX_PLAYERS + 1];
    assert_true(colors_parse("2,3,1", 3, seats, &problem));
    buffer_clear(&out);
    struct numbers colors = colors_encode(seats, 3);
    numbers_write(&out, &colors);
    assert_string_equal(out.bytes, "2,3,1");
    const char *const bad[] = {NULL, "", "1", "1,", "1,1", "1,3", "1,2,", "1,22"};
    for (int i = 0; i < 8; i++)
        assert_false(colors_parse(bad[i], 2, seats, &problem));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_says_what_is_due_and_where),
        cmocka_unit_test(fouls_are_listed_on_blacks_turn_only),
        cmocka_unit_test(every_action_and_outcome_reads_back_from_its_event),
        cmocka_unit_test(colors_lists_each_seat_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
