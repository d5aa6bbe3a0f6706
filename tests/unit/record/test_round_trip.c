/* Seeded random games, written in each format and read back. */
#include "common/base/memory.h"
#include "common/text/text.h"
#include "tests/support/test.h"
#include "tests/unit/game/games.h"
#include "tests/unit/record/records.h"

enum { GAMES = 500, MAX_TRIES = 200 };

static const char *const NAMES[] = {"",         "ann", "Qi Guan", "五子",      "a]\\",
                                    "(;B[aa])", "-1",  "%41,{`",  "fiveline/1"};
static const char *const SYMBOLS[] = {"X", "●", ",", "%", "=", "`", "{", ":"};

static void drop_out(struct game *game, struct random *random)
{
    int players = game->board.rules.players;
    int seat = 1 + random_below(random, players);
    game->out[seat] = players > 2;
    if (players > 2 && game_seats_left(game) > 1)
        return;
    game->outcome.reason = (enum end_reason)(END_RESIGN + random_below(random, 3));
    for (int other = 1; other <= players; other++)
        if (other != seat && !game->out[other])
            game->outcome.winner = other;
}

static void make_record(struct record *record, struct random *random)
{
    struct game *game = &(struct game){0};
    struct problem problem;
    start_random_game(game, random_below(random, 5) ? 15 : MAX_SIDE, random);
    for (int i = random_below(random, MAX_TRIES); i > 0 && !game_is_over(game); i--) {
        if (random_below(random, game->board.rules.players > 2 ? 25 : 300) == 0)
            drop_out(game, random);
        else if (random_below(random, 60) == 0)
            game_rewind(game, game->action_count / 2);
        else
            referee_play(game, random_action(game, random), &problem);
    }
    record_init(record, game);
    game_free(game);
    record->rated = random_below(random, 2);
    for (int seat = 1; seat <= game->board.rules.players; seat++)
        record_set_player(record, seat, NAMES[random_below(random, COUNT_OF(NAMES))],
                          SYMBOLS[seat - 1]);
    record_set_date(record, random_below(random, INT32_MAX));
}

static void assert_same_stones(const struct game *a, const struct game *b)
{
    assert_memory_equal(&a->board.rules, &b->board.rules, sizeof a->board.rules);
    assert_int_equal(a->ply, b->ply);
    for (int i = 0, j = 0; i < a->action_count; i++) {
        if (!past_action_is_move(&a->actions[i]))
            continue;
        while (!past_action_is_move(&b->actions[j]))
            j++;
        assert_true(point_equal(a->actions[i].at, b->actions[j].at));
        assert_int_equal(a->actions[i].color, b->actions[j++].color);
    }
}

static void assert_same_course(const struct record *a, const struct record *b)
{
    assert_int_equal(a->game.opening, b->game.opening);
    assert_int_equal(a->game.action_count, b->game.action_count);
    for (int i = 0; i < a->game.action_count; i++) {
        struct action written = game_action(&a->game, i);
        struct action read = game_action(&b->game, i);
        read.seat = a->game.first_seats[read.seat];
        assert_memory_equal(&written, &read, sizeof read);
    }
    for (int seat = 1; seat <= a->game.board.rules.players; seat++)
        assert_int_equal(a->game.out[a->game.first_seats[seat]], b->game.out[seat]);
    assert_string_equal(record_result_name(a), record_result_name(b));
    assert_int_equal(a->game.outcome.reason, b->game.outcome.reason);
    assert_string_equal(a->date, b->date);
}

static void assert_reads_back(const struct record *record, const struct buffer *file,
                              enum record_format format)
{
    const struct rules *rules = &record->game.board.rules;
    const struct record_options told = record_options_from_rules(rules);
    struct record read;
    struct problem problem;
    if (!record_read(file->bytes, file->length, format == RECORD_POS ? &told : NULL, &read,
                     &problem))
        fail_because("%s in\n%s", problem.text, file->bytes);
    assert_string_equal(read.violation.text, "");
    assert_same_stones(&record->game, &read.game);
    if (format == RECORD_TEXT || format == RECORD_SGF)
        assert_same_course(record, &read);
    for (int color = 1; format != RECORD_POS && color <= rules->players; color++) {
        const struct record_player *player = &record->players[record->game.seats[color]];
        assert_string_equal(read.players[read.game.seats[color]].name, player->name);
        if (format == RECORD_TEXT)
            assert_string_equal(read.players[read.game.seats[color]].symbol, player->symbol);
    }
    record_free(&read);
}

TEST(what_is_written_reads_back_as_the_same_game)
{
    struct random random = {1};
    int written[RECORD_FORMAT_COUNT] = {0};
    for (int i = 0; i < GAMES; i++) {
        struct record record;
        make_record(&record, &random);
        for (enum record_format format = 0; format < RECORD_FORMAT_COUNT; format++) {
            struct buffer file = {0};
            struct problem problem;
            if (record_write(&file, &record, format, &problem)) {
                assert_reads_back(&record, &file, format);
                written[format]++;
            }
            buffer_free(&file);
        }
        record_free(&record);
    }
    assert_int_equal(written[RECORD_TEXT], GAMES);
    for (int format = 0; format < RECORD_FORMAT_COUNT; format++)
        assert_true(written[format] > GAMES / 5);
}

TEST(our_text_is_short_clean_lines_and_reads_without_their_breaks)
{
    struct random random = {2};
    for (int i = 0; i < GAMES; i++) {
        struct record record;
        struct buffer file = {0};
        make_record(&record, &random);
        record_write_text(&file, &record);
        for (char *line = file.bytes, *end; (end = strchr(line, '\n')); line = end + 1) {
            assert_in_range(end - line, 1, 80);
            assert_null(text_fault(line, (size_t)(end - line)));
            *end = ' ';
        }
        assert_reads_back(&record, &file, RECORD_TEXT);
        buffer_free(&file);
        record_free(&record);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_reads_back_as_the_same_game),
        cmocka_unit_test(our_text_is_short_clean_lines_and_reads_without_their_breaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
