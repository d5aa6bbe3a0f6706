/* Holds today's programs to the transcripts of every release.
 *
 *   e2e_release_replay [TRANSCRIPT...]
 *   e2e_release_replay --record FOLDER_OF_PROGRAMS TRANSCRIPT... */
#include <glob.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/e2e/client/player.h"
#include "tests/e2e/release/transcript.h"

static void go_home(void)
{
    assert_int_equal(chdir(home_path("").text), 0);
}

static void replay_at_home(void **path)
{
    go_home();
    transcript_replay(*path);
}

static void record_at_home(void **path)
{
    go_home();
    transcript_record(*path);
}

static void put_on_path(const char *folder)
{
    struct buffer path = {0};
    char *absolute = realpath(folder, NULL);
    assert_non_null(absolute);
    buffer_printf(&path, "%s:%s", absolute, getenv("PATH"));
    setenv("PATH", path.bytes, 1);
    buffer_free(&path);
    free(absolute);
}

static int run_each(CMUnitTestFunction run, char **paths, size_t count)
{
    struct CMUnitTest *tests = calloc(count, sizeof *tests);
    assert_non_null(tests);
    for (size_t i = 0; i < count; i++) {
        char *path = realpath(paths[i], NULL);
        assert_non_null(path);
        tests[i] = (struct CMUnitTest){path, run, home_set_up, home_tear_down, path};
    }
    int failures = _cmocka_run_group_tests("transcripts", tests, count, NULL, NULL);
    for (size_t i = 0; i < count; i++)
        free(tests[i].initial_state);
    free(tests);
    return failures;
}

int main(int argc, char **argv)
{
    if (argc > 3 && strcmp(argv[1], "--record") == 0) {
        put_on_path(argv[2]);
        return run_each(record_at_home, argv + 3, (size_t)argc - 3);
    }
    put_on_path(PROGRAM_DIR);
    if (argc > 1)
        return run_each(replay_at_home, argv + 1, (size_t)argc - 1);
    glob_t found;
    assert_int_equal(glob(SOURCE_DIR "/tests/fixtures/release-*/*.txt", 0, NULL, &found), 0);
    int failures = run_each(replay_at_home, found.gl_pathv, found.gl_pathc);
    globfree(&found);
    return failures;
}
