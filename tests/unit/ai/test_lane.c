#include "common/base/memory.h"
#include "server/ai/lane.h"
#include "tests/support/test.h"

enum { ROUND_MS = 2000 };

static struct ai_job *add_jobs(struct lane *lane, const char *owners)
{
    struct ai_job *jobs = memory_alloc(strlen(owners), sizeof *jobs);
    for (int i = 0; owners[i]; i++) {
        jobs[i].request.owner = (unsigned char)owners[i];
        jobs[i].want_ms = ROUND_MS;
        lane_add(lane, &jobs[i]);
    }
    return jobs;
}

static void assert_served(struct lane *lane, const char *owners)
{
    for (; *owners; owners++) {
        struct ai_job *job = lane_start_next(lane, 0);
        assert_int_equal(job->request.owner, *owners);
        lane_remove(job);
    }
    assert_null(lane->shares);
}

TEST(owners_take_turns_however_many_jobs_they_have)
{
    struct lane lane = {.width = 1};
    struct ai_job *jobs = add_jobs(&lane, "aaaabcb");
    assert_served(&lane, "abcabaa");
    free(jobs);
}

TEST(a_search_borrows_only_threads_that_nobody_needs)
{
    struct lane lane = {.width = 6, .most_helpers = 3};
    struct ai_job *jobs = add_jobs(&lane, "abc");
    jobs[0].want_ms = 0;
    assert_int_equal(lane_start_next(&lane, 0)->helpers, 0);
    assert_int_equal(lane_start_next(&lane, 0)->helpers, 3);
    assert_int_equal(lane_start_next(&lane, 0)->helpers, 0);
    lane_remove(&jobs[1]);
    lane_remove(&jobs[2]);
    lane_add(&lane, &jobs[2]);
    assert_int_equal(lane_start_next(&lane, 0)->helpers, 3);
    lane_add(&lane, &jobs[1]);
    assert_int_equal(lane_start_next(&lane, 0)->helpers, 0);
    for (int i = 0; i < 3; i++)
        lane_remove(&jobs[i]);
    free(jobs);
}

TEST(a_job_is_hurried_once_it_has_had_its_share_and_another_waits)
{
    struct lane lane = {.width = 1};
    struct ai_job *first = add_jobs(&lane, "a");
    lane_start_next(&lane, 0);
    lane_hurry(&lane, ROUND_MS, INT32_MAX);
    struct ai_job *others = add_jobs(&lane, "bbb");
    lane_hurry(&lane, ROUND_MS, ROUND_MS / 2 - 1);
    assert_false(first->stop);
    lane_hurry(&lane, ROUND_MS, ROUND_MS / 2);
    assert_true(first->stop);
    lane_remove(first);
    assert_served(&lane, "bbb");
    free(first);
    free(others);
}

TEST(a_job_whose_clock_cannot_wait_changes_lanes)
{
    struct lane deep = {.width = 1};
    struct lane quick = {.width = 1};
    struct ai_job *jobs = add_jobs(&deep, "abc");
    jobs[1].due_ms = 100;
    jobs[2].due_ms = 101;
    lane_pass_on_overdue(&deep, &quick, 100);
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
        cmocka_unit_test(a_job_whose_clock_cannot_wait_changes_lanes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
