/* Opening a RenLib library as large as the largest that players keep, and a tenth of that. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "tests/bench/benchmarks.h"
#include "tests/bench/report.h"
#include "tests/bench/samples.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum { NODES = 1200000, RUNS = 9, MOST_MS = 1000, MOST_MB = 150, MOST_RATIO = 12 };
enum { SIDE = 15, REPLIES = 3, STRIDE = 7, NODES_PER_COMMENT = 40 };
enum { HAS_SIBLING = 0x80, IS_LEAF = 0x40, HAS_COMMENT = 0x08, HAS_MORE_FLAGS = 0x01 };

static const char PROGRAM[] = PROGRAM_DIR "/fiveline";
static const char HEADER[] = "\xffRenLib\xff\x03\x04\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff";

/* Writes a move and all that follows it. Every move has a label, as in a solved opening, and no
 * line has a point twice. */
static void write_moves(FILE *file, int depth, int reply, int nodes, int flags)
{
    int point = (depth * REPLIES + reply) * STRIDE % (SIDE * SIDE);
    int replies = nodes - 1 < REPLIES ? nodes - 1 : REPLIES;
    bool has_comment = ftell(file) / 2 % NODES_PER_COMMENT == 0;
    flags |= HAS_MORE_FLAGS | (replies ? 0 : IS_LEAF) | (has_comment ? HAS_COMMENT : 0);
    fprintf(file, "%c%c%c%c", point / SIDE << 4 | (point % SIDE + 1), flags, 0, 1);
    if (has_comment)
        fprintf(file, "Black wins by fours%c", 0);
    fprintf(file, "a%c", 0);
    for (int i = 0; i < replies; i++)
        write_moves(file, depth + 1, i, (nodes - 1 + i) / replies,
                    i < replies - 1 ? HAS_SIBLING : 0);
}

static struct path write_library(const struct path *folder, const char *name, int nodes)
{
    struct path path = path_join(folder, name);
    FILE *file = fopen(path.text, "wxe");
    assert_non_null(file);
    fputs(HEADER, file);
    write_moves(file, 0, 0, nodes, 0);
    assert_int_equal(fclose(file), 0);
    return path;
}

static struct rusage open_library(const struct path *path)
{
    struct process process = process_start(ARGV(PROGRAM, "record", "check", path->text), NULL);
    struct rusage usage;
    int status;
    assert_int_equal(wait4(process.pid, &status, 0, &usage), process.pid);
    assert_int_equal(status, 0);
    peer_close(&process.input);
    peer_close(&process.output);
    return usage;
}

static double cpu_ms(struct rusage usage)
{
    return 1e3 * (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

bool bench_library(void)
{
    struct path folder = scratch_make();
    struct path large = write_library(&folder, "large.lib", NODES);
    struct path small = write_library(&folder, "small.lib", NODES / 10);
    struct samples large_ms = {0};
    struct samples small_ms = {0};
    struct samples large_mb = {0};
    for (int i = 0; i < RUNS; i++) {
        struct rusage usage = open_library(&large);
        samples_add(&large_ms, cpu_ms(usage));
        samples_add(&large_mb, (double)usage.ru_maxrss / 1024);
        samples_add(&small_ms, cpu_ms(open_library(&small)));
    }
    scratch_remove(&folder);

    struct figure cpu = {"CPU to open 1,200,000 moves", samples_take_median(&large_ms), "ms"};
    struct figure tenth = {"to open 120,000", samples_take_median(&small_ms), "ms"};
    bool is_met = report_target(cpu, MOST_MS);
    is_met &= report_target((struct figure){"peak memory", samples_take_median(&large_mb), "MB"},
                            MOST_MB);
    report_figure(tenth);
    return report_target((struct figure){"ratio", cpu.value / tenth.value, ""}, MOST_RATIO) &&
           is_met;
}
