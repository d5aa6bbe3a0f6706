#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/vfs.h>

#include "common/base/memory.h"
#include "tests/bench/benchmarks.h"
#include "tests/support/scratch.h"

enum { EXIT_MISSED = 1, EXIT_CANNOT_RUN = 2, NEEDED_DESCRIPTORS = 17000 };

static const struct benchmark {
    const char *name;
    bool (*run)(void);
    const char *work;
} BENCHMARKS[] = {
    {"fanout", bench_fan_out, "one game with 10,000 spectators"},
    {"moves", bench_moves, "4,000 games, 4,000 stored moves a second"},
    {"ceiling", bench_ceiling, "the same games, as fast as they are answered"},
    {"alone", bench_alone, "one game, on a server with nothing else to do"},
    {"idle", bench_idle, "10,000 idle named connections"},
    {"games", bench_games, "the memory of an open game"},
    {"beside", bench_beside, "small games beside those spectators, with the AI busy"},
    {"scale", bench_scale, "ten times the lobbies, connections, stored games or stones"},
    {"seek", bench_seek, "a seek, with ten times the lobbies waiting"},
    {"analysis", bench_analysis, "an analysis's first lines, behind another's search"},
    {"history", bench_history, "a page of history, with ten times the private games"},
    {"abuse", bench_abuse, "one address at its worst, for a minute in each of several ways"},
    {"startup", bench_startup, "starting with a long history and with a short one"},
    {"erasure", bench_erasure, "moves while an account with 100,000 games is deleted"},
    {"swiss", bench_tournament, "pairing nine rounds for 256 players, and moves meanwhile"},
    {"soak", bench_soak, "memory and descriptors as players come and go"},
    {"guests", bench_guests, "200 guests who play through ssh"},
    {"library", bench_library, "opening a RenLib library of 1,200,000 moves"},
};

static const struct benchmark *find(const char *name)
{
    for (int i = 0; i < COUNT_OF(BENCHMARKS); i++)
        if (strcmp(BENCHMARKS[i].name, name) == 0)
            return &BENCHMARKS[i];
    return NULL;
}

static void print_usage(FILE *out)
{
    fprintf(out, "Usage: scripts/bench [NAME...]\nRuns the named benchmarks, or all of these:\n");
    for (int i = 0; i < COUNT_OF(BENCHMARKS); i++)
        fprintf(out, "  %-8s %s\n", BENCHMARKS[i].name, BENCHMARKS[i].work);
}

static bool check_names(char *const *names, int count)
{
    for (int i = 0; i < count; i++) {
        if (find(names[i]))
            continue;
        fprintf(stderr, "There is no benchmark \"%s\".\n", names[i]);
        print_usage(stderr);
        return false;
    }
    return true;
}

static bool allow_descriptors(void)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    if (files.rlim_max >= NEEDED_DESCRIPTORS && setrlimit(RLIMIT_NOFILE, &files) == 0)
        return true;
    fprintf(stderr, "The benchmarks need %d open files; raise `ulimit -Hn`.\n", NEEDED_DESCRIPTORS);
    return false;
}

static void warn_if_syncs_are_free(void)
{
    struct path folder = scratch_make();
    struct statfs disk;
    if (statfs(folder.text, &disk) == 0 && disk.f_type == TMPFS_MAGIC)
        fprintf(stderr, "Folders like %s are in memory, so a sync costs nothing.\n", folder.text);
    scratch_remove(&folder);
}

static bool run(const struct benchmark *benchmark)
{
    printf("%s: %s\n", benchmark->name, benchmark->work);
    return benchmark->run();
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (!check_names(argv + 1, argc - 1) || !allow_descriptors())
        return EXIT_CANNOT_RUN;
    warn_if_syncs_are_free();
    setvbuf(stdout, NULL, _IOLBF, 0);

    bool all_met = true;
    int count = argc > 1 ? argc - 1 : COUNT_OF(BENCHMARKS);
    for (int i = 0; i < count; i++)
        all_met &= run(argc > 1 ? find(argv[i + 1]) : &BENCHMARKS[i]);
    return all_met ? EXIT_SUCCESS : EXIT_MISSED;
}
