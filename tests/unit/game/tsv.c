#include "tests/unit/game/tsv.h"

#include <stdio.h>
#include <unistd.h>

#include "tests/support/scratch.h"
#include "tests/support/test.h"

bool tsv_data_is_present(void)
{
    if (access(SHARED_DATA_DIR, R_OK) == 0)
        return true;
    puts("skipped: there is no test data in " SHARED_DATA_DIR);
    return false;
}

struct tsv tsv_open(const char *name)
{
    struct tsv tsv = {0};
    scratch_read(path_join(&(struct path){SHARED_DATA_DIR}, name).text, &tsv.content);
    tsv.rest = tsv.content.bytes;
    strsep(&tsv.rest, "\n");
    return tsv;
}

bool tsv_next(struct tsv *tsv)
{
    char *row = strsep(&tsv->rest, "\n");
    if (!row || !*row) {
        buffer_free(&tsv->content);
        return false;
    }
    for (int i = 0; i < TSV_MAX_COLUMNS; i++)
        tsv->cells[i] = strsep(&row, "\t\r");
    tsv->rows++;
    return true;
}
