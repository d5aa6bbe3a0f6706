#include "gateway/identity.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/sys/now.h"
#include "server/runtime/spoken_code.h"

enum {
    HASH_BYTES = 16,
    NAME_LENGTH = 2 * HASH_BYTES,
    EXPIRY_SECONDS = 90 * DAY_SECONDS,
    TAKEOVER_MS = 10 * SECOND_MS,
    KNOCK_INTERVAL_MS = 20,
    MAX_HOME_FILES = 1000,
};

struct folder_name {
    char text[NAME_LENGTH + 1];
};

static const char KNOCK[] = "knock";
static const char HOME[] = "home";

static int open_folder(int parent_fd, const char *name)
{
    return openat(parent_fd, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

/* Counts what is under a folder, and with `removes` empties it. No link is followed. */
static int walk(int parent_fd, const char *name, bool removes)
{
    int fd = open_folder(parent_fd, name);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (!folder)
        return 0;
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        count += 1 + walk(fd, entry->d_name, removes);
        if (removes && unlinkat(fd, entry->d_name, 0) != 0)
            unlinkat(fd, entry->d_name, AT_REMOVEDIR);
    }
    closedir(folder);
    return count;
}

bool identity_trim(const struct identity *identity)
{
    return walk(identity->folder_fd, HOME, false) > MAX_HOME_FILES &&
           walk(identity->folder_fd, HOME, true) > 0;
}

struct use {
    struct folder_name name;
    time_t last;
};

static int compare_uses(const void *left, const void *right)
{
    time_t a = ((const struct use *)left)->last;
    time_t b = ((const struct use *)right)->last;
    return (a > b) - (a < b);
}

/* Appends a struct use for each identity. */
static void list_uses(DIR *store, struct buffer *uses)
{
    for (const struct dirent *entry; (entry = readdir(store));) {
        struct stat status;
        if (strlen(entry->d_name) != NAME_LENGTH ||
            fstatat(dirfd(store), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        struct use use = {.last = status.st_mtime};
        memcpy(use.name.text, entry->d_name, sizeof use.name.text);
        buffer_add_bytes(uses, &use, sizeof use);
    }
}

static bool forget(int store_fd, const char *name)
{
    int fd = open_folder(store_fd, name);
    if (fd < 0)
        return errno == ENOENT;
    bool is_free = flock(fd, LOCK_EX | LOCK_NB) == 0;
    if (is_free) {
        walk(store_fd, name, true);
        unlinkat(store_fd, name, AT_REMOVEDIR);
    }
    close(fd);
    return is_free;
}

void identities_sweep(struct identity_store store)
{
    DIR *folder = opendir(store.folder);
    if (!folder)
        return;
    struct buffer list = {0};
    list_uses(folder, &list);
    struct use *uses = (struct use *)list.bytes;
    int count = (int)(list.length / sizeof *uses);
    if (count > 0)
        qsort(uses, (size_t)count, sizeof *uses, compare_uses);
    int64_t expired = now_unix_seconds() - EXPIRY_SECONDS;
    for (int i = 0, left = count; i < count; i++)
        if (left > store.capacity || uses[i].last < expired)
            left -= forget(dirfd(folder), uses[i].name.text);
    buffer_free(&list);
    closedir(folder);
}

/* No return code looks like a fingerprint, so the two cannot name one folder. */
static struct folder_name name_folder(const char *secret)
{
    unsigned char hash[HASH_BYTES];
    struct folder_name name;
    crypto_generichash(hash, sizeof hash, (const unsigned char *)secret, strlen(secret), NULL, 0);
    sodium_bin2hex(name.text, sizeof name.text, hash, sizeof hash);
    return name;
}

static void knock(int folder_fd)
{
    int fd = openat(folder_fd, KNOCK, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return;
    ssize_t written = write(fd, "", 1);
    (void)written; /* a full FIFO has been knocked on already */
    close(fd);
}

static bool take_over(struct identity *identity)
{
    int fd = identity->folder_fd;
    for (int64_t deadline_ms = now_ms() + TAKEOVER_MS; flock(fd, LOCK_EX | LOCK_NB) != 0;) {
        if (now_ms() > deadline_ms)
            return false;
        knock(fd);
        poll(NULL, 0, KNOCK_INTERVAL_MS);
    }
    /* A new FIFO holds no knock that was meant for the last holder. */
    struct buffer path = {0};
    buffer_printf(&path, "%s/../%s", identity->home.bytes, KNOCK);
    unlinkat(fd, KNOCK, 0);
    mkdirat(fd, HOME, S_IRWXU);
    mkfifo(path.bytes, S_IRUSR | S_IWUSR);
    buffer_free(&path);
    identity->knock_fd = openat(fd, KNOCK, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    return identity->knock_fd >= 0;
}

static bool claim(struct identity *identity, struct identity_store store, const char *return_code,
                  const char *fingerprint, struct problem *problem)
{
    *identity = (struct identity){.folder_fd = -1, .knock_fd = -1};
    if (return_code)
        spoken_code_read(identity->return_code, RETURN_CODE_LENGTH, return_code);
    else if (!fingerprint)
        spoken_code_make(identity->return_code, RETURN_CODE_LENGTH);
    const char *secret = return_code || !fingerprint ? identity->return_code : fingerprint;
    struct buffer *path = &identity->home;
    buffer_printf(path, "%s/%s", store.folder, name_folder(secret).text);
    bool is_new = !return_code && mkdir(path->bytes, S_IRWXU) == 0;
    int error = errno;
    identity->folder_fd = open_folder(AT_FDCWD, path->bytes);
    buffer_printf(path, "/%s", HOME);
    if (identity->folder_fd < 0 && return_code)
        return refuse(problem, ERROR_DENIED,
                      "That return code is not known here. Check it, or leave out the + and the "
                      "code to start afresh.");
    if (identity->folder_fd < 0 || !take_over(identity))
        return refuse(problem, ERROR_STORAGE, "Your folder on this machine cannot be used: %s.",
                      strerror(identity->folder_fd < 0 ? error : errno));
    if (is_new)
        identities_sweep(store);
    return true;
}

static void let_go(struct identity *identity)
{
    close(identity->knock_fd);
    close(identity->folder_fd);
    buffer_free(&identity->home);
}

bool identity_claim(struct identity *identity, struct identity_store store, const char *return_code,
                    const char *fingerprint, struct problem *problem)
{
    bool is_claimed = claim(identity, store, return_code, fingerprint, problem);
    if (!is_claimed)
        let_go(identity);
    return is_claimed;
}

void identity_release(struct identity *identity)
{
    futimens(identity->folder_fd, NULL);
    let_go(identity);
}
