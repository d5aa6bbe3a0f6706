#include "client/config/folders.h"

#include <errno.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

static bool make_with_parents(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST;
}

bool folder_make(enum folder_kind kind, const char *name, char *path, struct problem *problem)
{
    const char *base = getenv(BASES[kind].variable);
    bool is_given = base && base[0] == '/';
    int length = snprintf(path, PATH_MAX, "%s%s/fiveline/%s", is_given ? base : home_folder(),
                          is_given ? "" : BASES[kind].under_home, name);
    errno = ENAMETOOLONG;
    if (length < PATH_MAX && make_with_parents(path))
        return true;
    return refuse(problem, ERROR_STORAGE, "cannot make %s: %s; set %s to a folder of yours", path,
                  strerror(errno), BASES[kind].variable);
}
