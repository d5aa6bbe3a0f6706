/* How soon an analysis has its first lines, while another's search holds the only thinking thread.
 */
#include "common/base/memory.h"
#include "common/sys/now.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/report.h"
#include "tests/bench/samples.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

enum { WALKS = 10, PERCENTILE = 99, MOST_MS = 100 };

bool bench_analysis(void)
{
    static const char *const GAME[] = {"h8", "i9", "j9", "i8", "i7",  "j6", "h6",
                                       "h9", "g8", "h7", "g9", "g10", "f9", "k7"};
    struct test_server server = server_start(ARGV("ai.threads=1", "limits.hints_per_minute=0"));
    struct peer other = peer_enter(server.port, "other");
    struct peer asker = peer_enter(server.port, "asker");
    struct samples waits_ms = {0};
    struct buffer moves = {0};
    peer_must(&other, "ANALYSE moves=h8 ms=60000");
    for (int i = 0; i < WALKS * COUNT_OF(GAME); i++) {
        if (i % COUNT_OF(GAME) == 0)
            buffer_clear(&moves);
        buffer_printf(&moves, "%s%s", moves.length > 0 ? "," : "", GAME[i % COUNT_OF(GAME)]);
        int64_t start_ms = now_ms();
        int id = number_of(peer_must(&asker, "ANALYSE lines=3 moves=%s", moves.bytes), "analysis");
        peer_await(&asker, "LINE %d ", id);
        samples_add(&waits_ms, (double)(now_ms() - start_ms));
    }
    double wait_ms = samples_take_percentile(&waits_ms, PERCENTILE);
    samples_free(&waits_ms);
    buffer_free(&moves);
    peer_close(&asker);
    peer_close(&other);
    server_stop(&server);
    return report_target((struct figure){"99% of first lines come within", wait_ms, "ms"}, MOST_MS);
}
