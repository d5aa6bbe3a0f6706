/* The part of a released client's profile that only the full screen reads. */
#include "tests/e2e/client/viewer.h"

enum { ROWS = 30, COLUMNS = 100 };

TEST(the_form_opens_with_the_settings_that_the_release_remembered)
{
    static const char COPY[] = "mkdir -p ~/.local/state && cp -r \"$0\" ~/.local/state/fiveline";
    static const char STATE[] = SOURCE_DIR "/tests/fixtures/release-1/state";
    assert_run(ARGV("sh", "-c", COPY, STATE), "", ARGV(""));
    struct viewer viewer = viewer_start(ARGV(CLIENT), ROWS, COLUMNS);
    VTermPos entry = viewer_await(&viewer, "Play the computer");
    viewer_click(&viewer, entry.row, entry.col);
    viewer_await(&viewer, "Computer's level");
    viewer_type(&viewer, "\r");
    viewer_await(&viewer, "ai-5");
    viewer_type(&viewer, "\003");
    viewer_finish(&viewer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(the_form_opens_with_the_settings_that_the_release_remembered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
