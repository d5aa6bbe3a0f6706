#include "server/store/directory.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/sys/file.h"
#include "server/runtime/log.h"
#include "server/store/database.h"

enum { PRIVATE_FILE = 0600, LOCK_TRIES = 50, LOCK_RETRY_MS = 20 };

static const char DATABASE_NAME[] = "fiveline.db";

/* A server that is just stopping gets a moment to let go. */
static bool take_lock(int fd)
{
    for (int i = 0; i < LOCK_TRIES; i++) {
        if (flock(fd, LOCK_EX | LOCK_NB) == 0)
            return true;
        poll(NULL, 0, LOCK_RETRY_MS);
    }
    return false;
}

static void empty_lock_file(const struct directory *directory)
{
    if (ftruncate(directory->lock_fd, 0) != 0)
        log_error("cannot empty the lock file: %s", strerror(errno));
}

/* SQLite would make it readable by everyone, password hashes and all. */
static bool create_private(const char *path, int flags)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | flags, PRIVATE_FILE);
    return fd >= 0 && close(fd) == 0;
}

bool directory_claim(struct directory *directory, const char *path, struct problem *problem)
{
    *directory = (struct directory){.lock_fd = -1};
    struct buffer lock_path = {0};
    buffer_printf(&lock_path, "%s/lock", path);
    buffer_printf(&directory->database_path, "%s/%s", path, DATABASE_NAME);
    int fd = file_make_folders(path)
                 ? open(lock_path.bytes, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, PRIVATE_FILE)
                 : -1;
    buffer_free(&lock_path);
    if (fd < 0)
        return refuse(problem, ERROR_STORAGE,
                      "cannot keep data in %s: %s; choose another with --data", path,
                      strerror(errno));
    if (!take_lock(fd)) {
        close(fd);
        return refuse(problem, ERROR_STORAGE,
                      "%s is in use by another fivelined; stop it, or choose another with --data",
                      path);
    }
    directory->lock_fd = fd;
    empty_lock_file(directory);
    return create_private(directory->database_path.bytes, 0) ||
           refuse(problem, ERROR_STORAGE, "cannot write to %s: %s", directory->database_path.bytes,
                  strerror(errno));
}

void directory_publish(const struct directory *directory, const char *address,
                       const char *server_id)
{
    if (dprintf(directory->lock_fd, "%s\nserver=%s\n", address, server_id) < 0)
        log_error("cannot write to the lock file: %s", strerror(errno));
}

void directory_release(struct directory *directory)
{
    if (directory->lock_fd >= 0) {
        empty_lock_file(directory);
        close(directory->lock_fd);
    }
    buffer_free(&directory->database_path);
}

bool directory_back_up(const char *path, const char *backup_path, struct problem *problem)
{
    if (!create_private(backup_path, O_EXCL))
        return refuse(problem, ERROR_STORAGE, "cannot create %s: %s", backup_path, strerror(errno));
    struct buffer source = {0};
    buffer_printf(&source, "%s/%s", path, DATABASE_NAME);
    struct database *database = database_open(source.bytes, true);
    database_run(database, "VACUUM INTO ?", WITH(text(backup_path)));
    bool done =
        database_finish(database, problem) &&
        (file_sync_path(backup_path) || refuse(problem, ERROR_STORAGE, "%s", strerror(errno)));
    if (!done) {
        problem_describe(problem, ERROR_STORAGE, "cannot back up %s: %s", source.bytes,
                         problem->text);
        unlink(backup_path);
    }
    database_close(database);
    buffer_free(&source);
    return done;
}
