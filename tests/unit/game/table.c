#include "tests/unit/game/table.h"

#include <stdio.h>
#include <unistd.h>

#include "tests/support/scratch.h"
#include "tests/support/test.h"

bool table_data_is_present(void)
{
    if (access(SHARED_DATA_DIR, R_OK) == 0)
        return true;
    puts("skipped: there is no test data in " SHARED_DATA_DIR);
    return false;
}

struct table table_open(const char *name)
{
    struct table table = {0};
    scratch_read(path_join(&(struct path){SHARED_DATA_DIR}, name).text, &table.content);
    table.rest = table.content.bytes;
    strsep(&table.rest, "\n");
    return table;
}

bool table_next(struct table *table)
{
    char *row = strsep(&table->rest, "\n");
    if (!row || !*row) {
        buffer_free(&table->content);
        return false;
    }
    for (int i = 0; i < TABLE_MAX_COLUMNS; i++)
        table->cells[i] = strsep(&row, "\t\r");
    table->rows++;
    return true;
}
