#include <stdio.h>

#include "server/store/salvage.h"
#include "server/store/schema.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* From SQLite's file format: a page's first byte is its kind, and its fifth counts its rows. */
enum { PAGE_BYTES = 4096, TABLE_LEAF = 13, ROWS_AT = 4, GAMES = 1000 };

static const char FILL[] =
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000)"
    " INSERT INTO games (id, ended, private, summary, record)"
    " SELECT i + i / 2, 0, 0, 'a past game', hex(zeroblob(100)) FROM n;"
    "INSERT INTO players (id, name, name_key, seen) VALUES (77, 'gone', 'gone', 0);"
    "DELETE FROM players";

static struct database *open_prepared(const struct path *path)
{
    struct database *database = database_open(path->text, false);
    assert_true(schema_prepare(database, &(struct problem){0}));
    database_adopt(database);
    return database;
}

/* Zeroes one page of games in every eight. Returns how many games that loses. */
static int damage(const struct path *path, int offset)
{
    FILE *file = fopen(path->text, "r+e");
    unsigned char page[PAGE_BYTES];
    int lost = 0;
    for (int seen = 0; fread(page, PAGE_BYTES, 1, file) == 1;) {
        if (page[0] != TABLE_LEAF || !memmem(page, PAGE_BYTES, "a past game", 11) ||
            seen++ % 8 != offset)
            continue;
        lost += page[ROWS_AT];
        fseek(file, -PAGE_BYTES, SEEK_CUR);
        fwrite((char[PAGE_BYTES]){0}, PAGE_BYTES, 1, file);
        fflush(file);
    }
    fclose(file);
    return lost;
}

TEST(only_the_rows_on_damaged_pages_are_lost)
{
    for (int offset = 0; offset < 8; offset++) {
        struct path folder = scratch_make();
        struct path from = scratch_write(&folder, "from", "");
        struct path to = scratch_write(&folder, "to", "");
        struct database *database = open_prepared(&from);
        database_run_script(database, FILL);
        database_close(database);
        int lost = damage(&from, offset);
        assert_in_range(lost, 1, GAMES / 4);

        struct buffer report = {0};
        assert_true(salvage(from.text, to.text, &report, &(struct problem){0}));
        assert_contains(report.bytes, "games: damaged");
        database = open_prepared(&to);
        assert_int_equal(database_scalar(database, "SELECT count(*) FROM games", NULL),
                         GAMES - lost);
        assert_int_equal(database_scalar(database,
                                         "SELECT seq FROM sqlite_sequence WHERE name = 'players'",
                                         NULL),
                         77);
        database_close(database);
        buffer_free(&report);
        scratch_remove(&folder);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_rows_on_damaged_pages_are_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
