#include "client/config/folders.h"

#include <errno.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/sys/file.h"

static const struct {
    const char *variable;
    const char *under_home;
} BASES[] = {
    [FOLDER_DATA] = {"XDG_DATA_HOME", "/.local/share"},
    [FOLDER_STATE] = {"XDG_STATE_HOME", "/.local/state"},
};

static const char *home_folder(void)
{
    const char *home = getenv("HOME");
    if (home && *home)
        return home;
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : "";
}

/* False if it is too long. */
static bool find_path(enum folder_kind kind, const char *name, char *path)
{
    const char *base = getenv(BASES[kind].variable);
    bool is_given = base && base[0] == '/';
    int length = snprintf(path, PATH_MAX, "%s%s/fiveline/%s", is_given ? base : home_folder(),
                          is_given ? "" : BASES[kind].under_home, name);
    return length < PATH_MAX;
}

bool folder_exists(enum folder_kind kind, const char *name)
{
    char path[PATH_MAX];
    return find_path(kind, name, path) && access(path, F_OK) == 0;
}

bool folder_make(enum folder_kind kind, const char *name, char *path, struct problem *problem)
{
    errno = ENAMETOOLONG;
    if (find_path(kind, name, path) && file_make_folders(path))
        return true;
    return refuse(problem, ERROR_STORAGE, "cannot make %s: %s; set %s to a folder of yours", path,
                  strerror(errno), BASES[kind].variable);
}

void folder_add_path(struct buffer *out, const char *typed)
{
    bool is_at_home = strncmp(typed, "~/", strlen("~/")) == 0;
    buffer_printf(out, "%s%s", is_at_home ? home_folder() : "", typed + is_at_home);
}
