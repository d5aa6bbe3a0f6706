#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static const char PROGRAM[] = WITHOUT_HIREDIS;

/* `mode` is one more argument. */
static void assert_says(const char *setting, const char *mode, int status, const char *part)
{
    struct path data = scratch_make();
    struct run_result run = process_run(
        ARGV(PROGRAM, "--config=/dev/null", "--data", data.text, "--set", setting, mode), "");
    assert_int_equal(run.status, status);
    assert_contains(buffer_text(status == 0 ? &run.output : &run.errors), part);
    run_result_free(&run);
    scratch_remove(&data);
}

TEST(without_hiredis_only_the_setting_and_the_worker_are_refused)
{
    assert_says("ai.redis=", "--check", 0, "ai.redis = \n");
    assert_says("ai.redis=/no/socket", "--check", 1, "built without it");
    assert_says("ai.redis=/no/socket", "--listen=127.0.0.1:0", 1, "built without it");
    assert_says("ai.redis=", "--worker", 1, "built without it");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_hiredis_only_the_setting_and_the_worker_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
