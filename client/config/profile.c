#include "client/config/profile.h"

#include <fcntl.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "client/config/folders.h"
#include "common/base/memory.h"
#include "common/text/name.h"
#include "common/text/text.h"

static FILE *open_setting(const char *key, const char *mode)
{
    char folder[PATH_MAX];
    struct problem ignored;
    if (!folder_make(FOLDER_STATE, "profile", folder, &ignored))
        return NULL;
    struct buffer path = {0};
    buffer_printf(&path, "%s/%s", folder, key);
    FILE *file = fopen(path.bytes, mode);
    buffer_free(&path);
    return file;
}

struct profile_value profile_get(const char *key)
{
    struct profile_value value = {""};
    FILE *file = open_setting(key, "re");
    if (!file)
        return value;
    size_t length = fgets(value.text, sizeof value.text, file) ? strcspn(value.text, "\r\n") : 0;
    value.text[text_fault(value.text, length) ? 0 : length] = '\0';
    fclose(file);
    return value;
}

void profile_set(const char *key, const char *value)
{
    FILE *file = open_setting(key, "we");
    if (!file)
        return;
    fprintf(file, "%s\n", value);
    fclose(file);
}

int profile_claim(void)
{
    char folder[PATH_MAX];
    struct problem ignored;
    if (!folder_make(FOLDER_STATE, "profile", folder, &ignored))
        return -1;
    int fd = open(folder, O_RDONLY | O_CLOEXEC);
    if (fd < 0 || flock(fd, LOCK_EX | LOCK_NB) == 0)
        return fd;
    close(fd);
    return -1;
}

bool profile_is_on(const char *key)
{
    return strcmp(profile_get(key).text, "yes") == 0;
}

void profile_choose_name(const char *given, char *name)
{
    struct profile_value remembered = profile_get("name");
    const struct passwd *user = getpwuid(getuid());
    const char *names[] = {given, remembered.text, getenv("USER"), user ? user->pw_name : NULL,
                           "player"};
    struct problem ignored;
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (!names[i] || !name_check(names[i], &ignored) || name_is_reserved(names[i]))
            continue;
        snprintf(name, NAME_BYTES, "%s", names[i]);
        return;
    }
}
