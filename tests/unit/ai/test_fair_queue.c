#include "common/base/memory.h"
#include "server/ai/fair_queue.h"
#include "tests/support/test.h"

enum { ROUND_MS = 2000 };

static struct ai_job *add_jobs(struct fair_queue *queue, const char *owners)
{
    struct ai_job *jobs = memory_alloc(strlen(owners), sizeof *jobs);
    for (int i = 0; owners[i]; i++) {
        jobs[i].request.owner = (unsigned char)owners[i];
        jobs[i].want_ms = ROUND_MS;
        fair_queue_add(queue, &jobs[i]);
    }
    return jobs;
}

static void assert_served(struct fair_queue *queue, const char *owners)
{
    for (; *owners; owners++) {
        struct ai_job *job = fair_queue_start_next(queue, 0);
        assert_int_equal(job->request.owner, *owners);
        fair_queue_remove(job);
    }
    assert_null(queue->shares);
}

TEST(owners_take_turns_however_many_jobs_they_have)
{
    struct fair_queue queue = {.width = 1};
    struct ai_job *jobs = add_jobs(&queue, "aaaabcb");
    assert_served(&queue, "abcabaa");
    free(jobs);
}

TEST(a_search_borrows_only_threads_that_nobody_needs)
{
    struct fair_queue queue = {.width = 6, .most_helpers = 3};
    struct ai_job *jobs = add_jobs(&queue, "abc");
    jobs[0].want_ms = 0;
    assert_int_equal(fair_queue_start_next(&queue, 0)->helpers, 0);
    assert_int_equal(fair_queue_start_next(&queue, 0)->helpers, 3);
    assert_int_equal(fair_queue_start_next(&queue, 0)->helpers, 0);
    fair_queue_remove(&jobs[1]);
    fair_queue_remove(&jobs[2]);
    fair_queue_add(&queue, &jobs[2]);
    assert_int_equal(fair_queue_start_next(&queue, 0)->helpers, 3);
    fair_queue_add(&queue, &jobs[1]);
    assert_int_equal(fair_queue_start_next(&queue, 0)->helpers, 0);
    for (int i = 0; i < 3; i++)
        fair_queue_remove(&jobs[i]);
    free(jobs);
}

TEST(a_job_is_hurried_once_it_has_had_its_share_and_another_waits)
{
    struct fair_queue queue = {.width = 1};
    struct ai_job *first = add_jobs(&queue, "a");
    fair_queue_start_next(&queue, 0);
    fair_queue_hurry(&queue, ROUND_MS, INT32_MAX);
    struct ai_job *others = add_jobs(&queue, "bbb");
    fair_queue_hurry(&queue, ROUND_MS, ROUND_MS / 2 - 1);
    assert_false(first->stop);
    fair_queue_hurry(&queue, ROUND_MS, ROUND_MS / 2);
    assert_true(first->stop);
    fair_queue_remove(first);
    assert_served(&queue, "bbb");
    free(first);
    free(others);
}

TEST(a_job_whose_clock_cannot_wait_changes_queues)
{
    struct fair_queue deep = {.width = 1};
    struct fair_queue quick = {.width = 1};
    struct ai_job *jobs = add_jobs(&deep, "abc");
    jobs[1].due_ms = 100;
    jobs[2].due_ms = 101;
    fair_queue_pass_on_overdue(&deep, &quick, 100);
    assert_served(&quick, "b");
    assert_served(&deep, "ac");
    free(jobs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(owners_take_turns_however_many_jobs_they_have),
        cmocka_unit_test(a_search_borrows_only_threads_that_nobody_needs),
        cmocka_unit_test(a_job_is_hurried_once_it_has_had_its_share_and_another_waits),
        cmocka_unit_test(a_job_whose_clock_cannot_wait_changes_queues),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
