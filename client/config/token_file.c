#include "client/config/token_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/config/folders.h"
#include "common/base/buffer.h"
#include "common/sys/file.h"
#include "common/text/name.h"

static int open_file(const char *server_id, const char *name)
{
    char folder[PATH_MAX];
    struct problem ignored;
    if (!folder_make(FOLDER_STATE, "tokens", folder, &ignored))
        return -1;
    char *key = name_key(name);
    struct buffer path = {0};
    buffer_printf(&path, "%s/%s.%s", folder, server_id, key);
    int fd = open(path.bytes, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
    buffer_free(&path);
    free(key);
    return fd;
}

bool token_file_hold(struct token_file *held, const char *server_id, const char *name)
{
    *held = (struct token_file){0};
    int fd = open_file(server_id, name);
    if (fd < 0)
        return true;
    if (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(fd);
        return false;
    }
    held->file = fdopen(fd, "r+");
    if (!held->file || fscanf(held->file, "%256s %300s", held->token, held->origin) != 2)
        held->token[0] = '\0';
    return true;
}

void token_file_write(struct token_file *held, const char *token, const char *origin)
{
    if (token != held->token)
        snprintf(held->token, sizeof held->token, "%s", token);
    snprintf(held->origin, sizeof held->origin, "%s", origin);
    if (!held->file)
        return;
    rewind(held->file);
    int length = *token ? fprintf(held->file, "%s %s\n", held->token, held->origin) : 0;
    if (fflush(held->file) == 0 && ftruncate(fileno(held->file), length) == 0)
        file_sync(fileno(held->file));
}

void token_file_release(struct token_file *held)
{
    if (held->file)
        fclose(held->file);
    *held = (struct token_file){0};
}
