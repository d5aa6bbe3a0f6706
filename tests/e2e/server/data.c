#include "tests/e2e/server/data.h"

#include "tests/support/test.h"

struct path database_of(const struct test_server *server)
{
    return path_join(&server->folder, "data/fiveline.db");
}

void alter(const struct test_server *server, const char *sql)
{
    struct database *database = database_open(database_of(server).text, false);
    database_adopt(database);
    database_run_script(database, sql);
    assert_true(database_finish(database, &(struct problem){0}));
    database_close(database);
}

void assert_logged(const struct test_server *server, const char *text)
{
    struct buffer log = {0};
    scratch_read(path_join(&server->folder, "log").text, &log);
    assert_contains(buffer_text(&log), text);
    buffer_free(&log);
}
