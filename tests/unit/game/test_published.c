/* The referee against other people's diagrams and lists. */
#include "common/game/named_openings.h"
#include "tests/support/test.h"
#include "tests/unit/game/games.h"
#include "tests/unit/game/tsv.h"

enum { SIDE = 15 };

/* A colour of NO_STONE makes them take turns. */
static void add_stones(struct board *board, const char *names, int color, int symmetry)
{
    struct point at;
    for (int i = 0; (names = point_scan(names + strspn(names, " ,"), &at)); i++)
        board_set(board, turned(&board->rules, at, symmetry), color ? color : BLACK + i % 2);
}

static void clear(struct board *board)
{
    struct rules rules = rules_usual(RULE_RENJU, SIDE, SIDE);
    board_init(board, &rules);
}

static const char *verdict(const struct board *board, struct point at)
{
    enum foul foul = renju_foul(board, at);
    if (foul != FOUL_NONE)
        return FOUL_NAMES[foul];
    return board_line_through(board, at, BLACK, NULL) ? "five" : "legal";
}

TEST(every_published_diagram_agrees_however_it_is_turned)
{
    enum { ID, BLACK_STONES, WHITE_STONES, POINT, EXPECTED };
    struct tsv tsv = tsv_open("renju-fouls.tsv");
    while (tsv_next(&tsv)) {
        const char *expected = tsv.cells[EXPECTED];
        for (int symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
            struct board board;
            clear(&board);
            add_stones(&board, tsv.cells[BLACK_STONES], BLACK, symmetry);
            add_stones(&board, tsv.cells[WHITE_STONES], WHITE, symmetry);
            const char *found =
                verdict(&board, turned(&board.rules, point_named(tsv.cells[POINT]), symmetry));
            if (strcmp(found, expected) != 0)
                fail_because("%s is %s, not %s", tsv.cells[ID], expected, found);
        }
    }
    assert_int_equal(tsv.rows, 232);
}

static void write_forbidden_points(struct buffer *out, const struct board *board)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        struct point at = point_at(i / SIDE, i % SIDE);
        enum foul foul = board_get(board, at) == NO_STONE ? renju_foul(board, at) : FOUL_NONE;
        if (foul != FOUL_NONE)
            buffer_printf(out, "%s%s:%s", out->length ? "," : "", point_name(at).text,
                          FOUL_NAMES[foul]);
    }
}

TEST(every_generated_position_has_exactly_its_listed_fouls)
{
    struct tsv tsv = tsv_open("renju-fouls-generated.tsv");
    while (tsv_next(&tsv)) {
        struct board board;
        struct buffer fouls = {0};
        clear(&board);
        add_stones(&board, tsv.cells[0], NO_STONE, 0);
        write_forbidden_points(&fouls, &board);
        assert_string_equal(fouls.length ? fouls.bytes : "-", tsv.cells[1]);
        buffer_free(&fouls);
    }
    assert_int_equal(tsv.rows, 600);
}

TEST(the_26_openings_have_their_traditional_names)
{
    enum { NAME = 1, FIRST_MOVE = 3 };
    struct tsv tsv = tsv_open("openings/renju26.tsv");
    struct game game = {0};
    while (tsv_next(&tsv)) {
        start_game(&game, "rule=renju opening=rif");
        for (int i = 0; i < 3; i++)
            play(&game, tsv.cells[FIRST_MOVE + i]);
        assert_string_equal(named_opening(&game), tsv.cells[NAME]);
    }
    assert_int_equal(tsv.rows, 26);
    game_free(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_published_diagram_agrees_however_it_is_turned),
        cmocka_unit_test(every_generated_position_has_exactly_its_listed_fouls),
        cmocka_unit_test(the_26_openings_have_their_traditional_names),
    };
    return tsv_data_is_present() ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_SKIPPED;
}
