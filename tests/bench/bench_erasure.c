/* Other people's moves, while a deleted account's name is taken out of its games. */
#include "server/store/database.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/pair.h"
#include "tests/bench/report.h"
#include "tests/support/test.h"

enum { PAIRS = 20, MOVES_PER_SECOND = 100, MOVES = 1000, STORED_GAMES = 100000 };

static const double MOST_RATIO = 1.5;

/* Their ids are far above any that the server gives out. */
static void give_games(struct database *database)
{
    database_run(database,
                 "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)"
                 " INSERT INTO games (id, ended, private, summary, record)"
                 " SELECT 1000000 + i, 0, 0, ' names=leaver,bob winner=1 reason=line plies=60',"
                 " 'black=leaver white=bob ' || replace(hex(zeroblob(60)), '00', 'h10 ') FROM n",
                 WITH(number(STORED_GAMES)));
    database_run(database,
                 "INSERT INTO participants (player, game) SELECT players.id, games.id"
                 " FROM players, games WHERE name = 'leaver'",
                 NULL);
    database_run_script(database, "PRAGMA wal_checkpoint(TRUNCATE)");
}

static double median_move_ms(struct pairs *pairs)
{
    struct samples samples = pairs_play_paced(pairs, MOVES_PER_SECOND, MOVES);
    return samples_take_median(&samples);
}

bool bench_erasure(void)
{
    struct testbed *testbed = testbed_open(&FIVELINE);
    struct peer leaver = peer_enter(testbed->server.port, "leaver");
    peer_must(&leaver, "REGISTER :x");
    struct database *database =
        database_open(path_join(&testbed->server.folder, "data/fiveline.db").text, false);
    give_games(database);
    assert_true(database_finish(database, &(struct problem){0}));
    struct pairs pairs = pairs_start(testbed, PAIRS);

    double quiet_ms = median_move_ms(&pairs);
    peer_must(&leaver, "UNREGISTER :x");
    double erasing_ms = median_move_ms(&pairs);
    int64_t erased =
        STORED_GAMES - database_scalar(database, "SELECT count(*) FROM participants", NULL);
    report_figure((struct figure){"Erased meanwhile, of 100,000", (double)erased, "games"});

    database_close(database);
    peer_close(&leaver);
    pairs_free(&pairs);
    testbed_close(testbed);
    return report_ratio((struct figure){"Median move during the erasure", erasing_ms, "ms"},
                        (struct figure){"before it", quiet_ms, "ms"}, MOST_RATIO);
}
