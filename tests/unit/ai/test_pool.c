#include <event2/event.h>

#include "server/ai/ai.h"
#include "tests/unit/engine/scenes.h"

enum { HOUR_MS = 60 * 60 * 1000 };

/* One thread, and a level 10 that would think for an hour. */
struct bench {
    struct event_base *base;
    struct ai_pool *pool;
    struct game game;
};

struct asker {
    struct ai_job *job;
    int answers;
    bool cancels;
};

static void bench_open(struct bench *bench, int move_ms)
{
    bench->base = event_base_new();
    bench->pool = ai_pool_new(bench->base, &(struct ai_options){1, 1, .move_ms = move_ms});
    scene_set(&bench->game, "", "m9,h8,j7");
}

static void bench_close(struct bench *bench)
{
    ai_pool_free(bench->pool);
    event_base_free(bench->base);
    game_free(&bench->game);
}

static void on_answer(void *context, const struct ai_answer *answer)
{
    struct asker *asker = context;
    assert_null(answer->failure);
    asker->answers++;
    if (asker->cancels)
        ai_cancel(asker->job);
}

static void ask(struct bench *bench, struct asker *asker, struct ai_request request)
{
    request.game = &bench->game;
    asker->job = ai_submit(bench->pool, &request, on_answer, asker);
}

static void await_answers(struct bench *bench, const struct asker *asker, int count)
{
    event_base_loopexit(bench->base, &(struct timeval){.tv_sec = PATIENCE_MS / 1000});
    while (asker->answers < count) {
        event_base_loop(bench->base, EVLOOP_ONCE);
        assert_false(event_base_got_exit(bench->base));
    }
}

TEST(neither_level_1_nor_a_short_clock_waits_behind_level_10)
{
    struct bench bench;
    struct asker slow = {0};
    struct asker quick = {0};
    bench_open(&bench, HOUR_MS);
    ask(&bench, &slow, (struct ai_request){.player.level = 10});
    ask(&bench, &quick, (struct ai_request){.player.level = 1});
    ask(&bench, &quick, (struct ai_request){.player.level = 10, .left_ms = 1000});
    await_answers(&bench, &quick, 2);
    assert_int_equal(slow.answers, 0);
    assert_int_equal(ai_count_jobs(bench.pool), 1);
    bench_close(&bench);
}

TEST(a_cancelled_job_frees_its_thread_and_never_answers)
{
    struct bench bench;
    struct asker cancelled = {0};
    struct asker next = {0};
    bench_open(&bench, HOUR_MS);
    for (int i = 1; i <= 5; i++) {
        ask(&bench, &cancelled, (struct ai_request){.player.level = 10});
        ask(&bench, &next, (struct ai_request){.player.level = 1});
        await_answers(&bench, &next, i);
        ai_cancel(cancelled.job);
    }
    ask(&bench, &next, (struct ai_request){.player.level = 5});
    await_answers(&bench, &next, 6);
    assert_int_equal(cancelled.answers, 0);
    assert_int_equal(ai_count_jobs(bench.pool), 0);
    bench_close(&bench);
}

TEST(a_review_gives_way_between_positions_and_can_cancel_itself)
{
    struct bench bench;
    struct asker review = {0};
    struct asker quitter = {.cancels = true};
    bench_open(&bench, 10);
    ask(&bench, &review, (struct ai_request){AI_REVIEW, .owner = 1});
    ask(&bench, &quitter, (struct ai_request){AI_REVIEW, .owner = 2});
    await_answers(&bench, &quitter, 1);
    assert_in_range(review.answers, 1, 2);
    await_answers(&bench, &review, bench.game.ply + 2);
    assert_int_equal(quitter.answers, 1);
    assert_int_equal(ai_count_jobs(bench.pool), 0);
    bench_close(&bench);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neither_level_1_nor_a_short_clock_waits_behind_level_10),
        cmocka_unit_test(a_cancelled_job_frees_its_thread_and_never_answers),
        cmocka_unit_test(a_review_gives_way_between_positions_and_can_cancel_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
