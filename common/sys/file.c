#include "common/sys/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/memory.h"

#ifdef __linux__
#include <sys/syscall.h>
#endif

bool file_sync(int fd)
{
#ifdef __APPLE__
    /* There fsync leaves the bytes in the drive's cache. Network disks offer nothing more. */
    if (fcntl(fd, F_FULLFSYNC) == 0)
        return true;
    if (errno != ENOTSUP)
        return false;
#endif
    return fsync(fd) == 0;
}

bool file_sync_path(const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool synced = file_sync(fd);
    close(fd);
    return synced;
}

bool file_make_folders(const char *path)
{
    char *parent = memory_copy_text(path);
    for (char *slash = parent; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(parent, S_IRWXU);
        *slash = '/';
    }
    free(parent);
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST;
}

bool file_open_pipe(int ends[2])
{
#ifdef __APPLE__
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
#else
    return pipe2(ends, O_CLOEXEC) == 0;
#endif
}

void file_raise_limit(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0)
        return;
    files.rlim_cur = files.rlim_max;
#ifdef __APPLE__
    /* Its hard limit is "unlimited", which it refuses as a soft one. */
    if (files.rlim_cur > OPEN_MAX)
        files.rlim_cur = OPEN_MAX;
#endif
    setrlimit(RLIMIT_NOFILE, &files);
}

void file_close_from(int lowest)
{
#if defined __GLIBC__ || defined __FreeBSD__
    closefrom(lowest);
#elif defined __linux__
    syscall(SYS_close_range, lowest, ~0U, 0);
#else
    for (int fd = getdtablesize() - 1; fd >= lowest; fd--)
        close(fd);
#endif
}
