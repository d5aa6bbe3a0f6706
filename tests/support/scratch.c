#include "tests/support/scratch.h"

#include <ftw.h>
#include <stdio.h>

#include "tests/support/test.h"

struct path path_join(const struct path *folder, const char *name)
{
    struct path path;
    int length = snprintf(path.text, sizeof path.text, "%s/%s", folder->text, name);
    assert_true(length < (int)sizeof path.text);
    return path;
}

struct path scratch_make(void)
{
    struct path folder = {"/tmp/fiveline-test-XXXXXX"};
    assert_non_null(mkdtemp(folder.text));
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void scratch_remove(const struct path *folder)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(folder->text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

struct path scratch_write(const struct path *folder, const char *name, const char *content)
{
    struct path path = path_join(folder, name);
    FILE *file = fopen(path.text, "we");
    if (!file)
        fail_because("cannot write %s", path.text);
    fputs(content, file);
    assert_int_equal(fclose(file), 0);
    return path;
}

void scratch_read(const char *path, struct buffer *content)
{
    FILE *file = fopen(path, "re");
    if (!file)
        fail_because("cannot read %s", path);
    char chunk[4096];
    for (size_t length; (length = fread(chunk, 1, sizeof chunk, file)) > 0;)
        buffer_add_bytes(content, chunk, length);
    fclose(file);
}
