#include "tests/bench/usage.h"

#include <dirent.h>
#include <stdio.h>
#include <time.h>

#include "tests/support/test.h"

static int64_t read_clock_ns(clockid_t clock)
{
    struct timespec time;
    assert_int_equal(clock_gettime(clock, &time), 0);
    return (int64_t)time.tv_sec * SECOND_NS + time.tv_nsec;
}

int64_t usage_wall_ns(void)
{
    return read_clock_ns(CLOCK_MONOTONIC);
}

int64_t usage_cpu_ns(const struct test_server *server)
{
    clockid_t clock;
    assert_int_equal(clock_getcpuclockid(server->process.pid, &clock), 0);
    return read_clock_ns(clock);
}

static struct path proc_path(const struct test_server *server, const char *name)
{
    struct path path;
    snprintf(path.text, sizeof path.text, "/proc/%d/%s", server->process.pid, name);
    return path;
}

static int64_t read_kb(const struct test_server *server, const char *file, const char *label)
{
    struct buffer text = {0};
    scratch_read(proc_path(server, file).text, &text);
    const char *figure = strstr(buffer_text(&text), label);
    if (!figure)
        fail_because("the server's memory cannot be read");
    int64_t kb = strtoll(figure + strlen(label), NULL, 10);
    buffer_free(&text);
    return kb;
}

int64_t usage_resident_kb(const struct test_server *server)
{
    /* The figure in `status` is an estimate; this one walks the pages. */
    return read_kb(server, "smaps_rollup", "\nRss:");
}

int64_t usage_peak_resident_kb(const struct test_server *server)
{
    return read_kb(server, "status", "\nVmHWM:");
}

int usage_descriptors(const struct test_server *server)
{
    DIR *folder = opendir(proc_path(server, "fd").text);
    if (!folder)
        fail_because("the server's descriptors cannot be listed");
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}
