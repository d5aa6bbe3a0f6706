#include "server/store/directory.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/sys/file.h"
#include "common/sys/now.h"
#include "server/runtime/log.h"
#include "server/store/salvage.h"
#include "server/store/schema.h"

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

/* SQLite would take "file:x" for a URI, and ":memory:" for no file at all. */
static void add_plain_path(struct buffer *out, const char *path)
{
    buffer_printf(out, "%s%s", *path == '/' || *path == '.' ? "" : "./", path);
}

static void add_database_path(struct buffer *out, const char *folder)
{
    add_plain_path(out, folder);
    buffer_printf(out, "/%s", DATABASE_NAME);
}

bool directory_claim(struct directory *directory, const char *path, struct problem *problem)
{
    *directory = (struct directory){.lock_fd = -1};
    struct buffer lock_path = {0};
    buffer_printf(&lock_path, "%s/lock", path);
    add_database_path(&directory->database_path, path);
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

static bool refuse_for_errno(struct problem *problem)
{
    return refuse(problem, ERROR_STORAGE, "%s", strerror(errno));
}

/* A new file's name is in its folder, which a power cut could still take. */
static bool sync_with_folder(const char *path, struct problem *problem)
{
    char *copy = memory_copy_text(path);
    bool synced =
        (file_sync_path(path) && file_sync_path(dirname(copy))) || refuse_for_errno(problem);
    free(copy);
    return synced;
}

bool directory_back_up(const char *path, const char *backup_path, struct problem *problem)
{
    if (!create_private(backup_path, O_EXCL))
        return refuse(problem, ERROR_STORAGE, "cannot create %s: %s", backup_path, strerror(errno));
    struct buffer source = {0};
    struct buffer target = {0};
    add_database_path(&source, path);
    add_plain_path(&target, backup_path);
    struct database *database = database_open(source.bytes, true);
    database_run(database, "VACUUM INTO ?", WITH(text(target.bytes)));
    bool done = database_finish(database, problem) && sync_with_folder(backup_path, problem);
    if (!done) {
        problem_describe(problem, ERROR_STORAGE, "cannot back up %s: %s", source.bytes,
                         problem->text);
        unlink(backup_path);
    }
    database_close(database);
    buffer_free(&source);
    buffer_free(&target);
    return done;
}

static bool check_has_identity(const char *path, struct problem *problem)
{
    struct database *database = database_open(path, true);
    struct identity identity = {0};
    schema_read_identity(database, &identity);
    database_close(database);
    return identity.server_id[0] || refuse(problem, ERROR_STORAGE, "the server's id is lost");
}

/* The old file's log would be taken for the new one's. The last program to close it removes that.
 */
static bool check_has_no_log(const char *path, struct problem *problem)
{
    struct buffer log = {0};
    buffer_printf(&log, "%s-wal", path);
    bool has_log = access(log.bytes, F_OK) == 0;
    buffer_free(&log);
    return !has_log || refuse(problem, ERROR_STORAGE, "another program has it open");
}

static bool rebuild(const char *path, const struct stat *status, struct buffer *report,
                    struct problem *problem)
{
    struct buffer fresh = {0};
    struct buffer kept = {0};
    buffer_printf(&fresh, "%s.new", path);
    buffer_printf(&kept, "%s.damaged-%" PRId64, path, now_unix_seconds());
    /* The owner is kept, since root may be doing this for a service. */
    bool done = ((create_private(fresh.bytes, O_TRUNC) &&
                  chown(fresh.bytes, status->st_uid, (gid_t)-1) == 0) ||
                 refuse_for_errno(problem)) &&
                salvage(path, fresh.bytes, report, problem) &&
                check_has_identity(fresh.bytes, problem) && check_has_no_log(path, problem) &&
                ((link(path, kept.bytes) == 0 && rename(fresh.bytes, path) == 0) ||
                 refuse_for_errno(problem)) &&
                sync_with_folder(path, problem);
    unlink(fresh.bytes);
    buffer_printf(report, "%s is rebuilt, and the old file is kept as %s\n", path, kept.bytes);
    buffer_free(&fresh);
    buffer_free(&kept);
    return done;
}

bool directory_repair(const char *path, struct buffer *report, struct problem *problem)
{
    struct directory directory = {.lock_fd = -1};
    struct buffer file = {0};
    struct stat status;
    add_database_path(&file, path);
    bool done = (stat(file.bytes, &status) == 0 || refuse_for_errno(problem)) &&
                directory_claim(&directory, path, problem) &&
                rebuild(file.bytes, &status, report, problem);
    if (!done)
        problem_describe(problem, ERROR_STORAGE, "cannot repair %s: %s", file.bytes, problem->text);
    directory_release(&directory);
    buffer_free(&file);
    return done;
}
