/* A worked example of FIDE's tie-breaks, with byes, forfeits and a withdrawal. */
#include "server/tournament/standings.h"
#include "tests/support/test.h"
#include "tests/unit/game/tsv.h"
#include "tests/unit/tournament/fixture.h"

enum { PLAYERS = 16, ROUNDS = 5 };

/* "+W9", "=BYE", "-F11" or "--". */
static struct slot read_cell(const char *cell)
{
    if (strcmp(cell, "--") == 0)
        return (struct slot){.result = RESULT_ABSENT};
    if (strcmp(cell + 1, "BYE") == 0)
        return (struct slot){.result = *cell == '+' ? RESULT_BYE : RESULT_HALF_BYE};
    struct slot slot = {.opponent = (int16_t)strtol(cell + 2, NULL, 10)};
    if (cell[1] == 'F')
        slot.result = *cell == '+' ? RESULT_FORFEIT_WIN : RESULT_FORFEIT_LOSS;
    else
        slot.result = *cell == '+' ? RESULT_WIN : *cell == '=' ? RESULT_DRAW : RESULT_LOSS;
    return slot;
}

static int quarters(const char *cell)
{
    return (int)(4 * strtod(cell, NULL));
}

TEST(points_buchholz_and_berger_agree_with_every_row)
{
    struct event_fixture *event = event_open(SYSTEM_SWISS, ROUNDS, PLAYERS);
    struct tournament tournament;
    tournament_copy(&tournament, &event->tournament);
    event_close(event);
    tournament.round = ROUNDS;

    struct standing expected[PLAYERS + 1];
    struct tsv tsv = tsv_open("tournaments/tie-breaks.tsv");
    while (tsv_next(&tsv)) {
        assert_in_range(tsv.rows, 1, PLAYERS);
        for (int round = 1; round <= ROUNDS; round++)
            tournament.entrants[tsv.rows].rounds[round] = read_cell(tsv.cells[round]);
        expected[tsv.rows] =
            (struct standing){tsv.rows, quarters(tsv.cells[ROUNDS + 1]),
                              quarters(tsv.cells[ROUNDS + 2]), quarters(tsv.cells[ROUNDS + 3])};
    }
    assert_int_equal(tsv.rows, PLAYERS);

    struct standings standings;
    standings_compute(&tournament, &standings);
    for (int i = 1; i <= PLAYERS; i++)
        assert_memory_equal(&standings.rows[standings.ranks[i] - 1], &expected[i],
                            sizeof *expected);
    tournament_free(&tournament);
}

int main(void)
{
    if (!tsv_data_is_present())
        return EXIT_SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_buchholz_and_berger_agree_with_every_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
