/* Preloaded into fivelined, to stand between it and the disk. In the folder that FAULTY_DISK names:
 * while "gate" is a FIFO, a sync waits until its writer closes it; while "broken" exists, it fails;
 * while "slow" exists, it takes 50 ms more.
 */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static int open_control(const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", getenv("FAULTY_DISK"), name);
    return open(path, O_RDONLY | O_CLOEXEC);
}

int fsync(int fd)
{
    int gate = open_control("gate");
    if (gate >= 0) {
        while (read(gate, &(char){0}, 1) > 0)
            continue;
        close(gate);
    }
    int slow = open_control("slow");
    if (slow >= 0) {
        usleep(50000);
        close(slow);
    }
    int broken = open_control("broken");
    if (broken < 0)
        return (int)syscall(SYS_fsync, fd);
    close(broken);
    errno = EIO;
    return -1;
}

int fdatasync(int fildes)
{
    return fsync(fildes);
}
