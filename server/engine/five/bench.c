#include "common/base/memory.h"
#include "common/sys/now.h"
#include "server/engine/five/five.h"

enum { TABLE_BYTES = 16 << 20, BENCH_DEPTH = 14 };

static const struct sample {
    enum rule rule;
    int side;
    const char *moves;
} SAMPLES[] = {
    {RULE_FREESTYLE, 15, "c3d5f4"},          {RULE_FREESTYLE, 15, "h8h9j10i9g9i7i8j8"},
    {RULE_FREESTYLE, 20, "d17f16e14g15c15"}, {RULE_FREESTYLE, 100, "ax50ay51ba53az51"},
    {RULE_STANDARD, 15, "l4k6m7j5k3"},       {RULE_RENJU, 15, "h8h9h6i10i6i9g9g8"},
    {RULE_RENJU, 15, "h8i9f6g8g7"},          {RULE_CARO, 15, "h8i9i7g9h9h7"},
};

/* Returns the colour to move. */
static int set_up(const struct sample *sample, struct board *board)
{
    struct rules rules = rules_usual(sample->rule, sample->side, sample->side);
    board_init(board, &rules);
    struct point at;
    for (const char *rest = sample->moves; (rest = point_scan(rest, &at));)
        board_set(board, at, BLACK + board->stones % 2);
    return BLACK + board->stones % 2;
}

struct five_bench five_bench(void)
{
    struct five_engine *engine = five_engine_new(TABLE_BYTES);
    int64_t start_ms = now_ms();
    uint64_t nodes = 0;
    for (int i = 0; i < COUNT_OF(SAMPLES); i++) {
        struct board board;
        struct five_choice choice;
        int color = set_up(&SAMPLES[i], &board);
        five_search(engine, &board, color, &(struct five_limits){.depth = BENCH_DEPTH}, &choice);
        nodes += choice.nodes;
    }
    struct five_bench bench = {nodes, now_ms() - start_ms};
    five_engine_free(engine);
    return bench;
}
