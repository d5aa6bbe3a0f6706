/* Guests in games with each other, through OpenSSH on terminals of the usual size. */
#include <stdio.h>

#include "common/base/memory.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/report.h"
#include "tests/e2e/client/viewer.h"
#include "tests/e2e/ssh/gateway.h"

enum { GUESTS = 200, ROWS = 24, COLUMNS = 80, MOST_KB = 2000 };

static const char *const POINTS[] = {"H8", "I9", "G9", "I7", "I8", "G8", "F10", "J7", "E11", "D12"};

static double read_figure(pid_t pid, const char *file, const char *label)
{
    struct buffer path = {0};
    struct buffer text = {0};
    buffer_printf(&path, "/proc/%d/%s", pid, file);
    scratch_read(path.bytes, &text);
    const char *found = strstr(buffer_text(&text), label);
    if (!found)
        fail_because("%s has no %s", path.bytes, label);
    double figure = strtod(found + strlen(label), NULL);
    buffer_free(&path);
    buffer_free(&text);
    return figure;
}

/* With its descendants. A page that several share is divided among them. */
static double proportional_kb(pid_t pid)
{
    pid_t children[GUESTS];
    double kb = read_figure(pid, "smaps_rollup", "\nPss:");
    for (int i = find_children(pid, children, GUESTS); i > 0; i--)
        kb += proportional_kb(children[i - 1]);
    return kb;
}

struct traffic {
    double wire_bytes; /* what ssh has read, which is that and the few keys typed */
    double screen_bytes;
};

static struct traffic count_traffic(const struct viewer *guests)
{
    struct traffic traffic = {0};
    for (int i = 0; i < GUESTS; i++) {
        traffic.wire_bytes += read_figure(guests[i].pid, "io", "rchar:");
        traffic.screen_bytes += (double)guests[i].output.length;
    }
    return traffic;
}

static void seat_pair(const struct test_gateway *gateway, struct viewer *pair, int number)
{
    char names[2][sizeof "white--2147483648"];
    snprintf(names[0], sizeof names[0], "black-%d", number);
    snprintf(names[1], sizeof names[1], "white-%d", number);
    pair[0] = viewer_start(ssh_line(gateway->port, names[0], NULL).argv, ROWS, COLUMNS);
    viewer_await(&pair[0], "New lobby");
    viewer_type(&pair[0], "/new as=black\r");
    viewer_await(&pair[0], "Waiting for one more");
    pair[1] =
        viewer_start(ssh_line(gateway->port, names[1], ARGV("-t", "join")).argv, ROWS, COLUMNS);
    viewer_await(&pair[1], "to move");
    viewer_await(&pair[0], "Your move");
}

static void play(struct viewer *pair)
{
    for (int ply = 0; ply < COUNT_OF(POINTS); ply++) {
        char text[sizeof "played A10"];
        snprintf(text, sizeof text, "%s\r", POINTS[ply]);
        viewer_type(&pair[ply % 2], text);
        snprintf(text, sizeof text, "played %s", POINTS[ply]);
        viewer_await(&pair[1 - ply % 2], text);
        viewer_await(&pair[ply % 2], "to move");
    }
}

bool bench_guests(void)
{
    home_set_up(NULL);
    struct test_gateway gateway = gateway_start(NULL, ARGV("--per-address", "0"));
    struct viewer *guests = memory_alloc(GUESTS, sizeof *guests);
    double empty_kb = proportional_kb(gateway.process.pid);
    for (int i = 0; i < GUESTS; i += 2)
        seat_pair(&gateway, &guests[i], i / 2);
    struct traffic before = count_traffic(guests);
    for (int i = 0; i < GUESTS; i += 2)
        play(&guests[i]);
    struct traffic after = count_traffic(guests);
    double kb = (proportional_kb(gateway.process.pid) - empty_kb) / GUESTS;
    for (int i = 0; i < GUESTS; i++) {
        viewer_type(&guests[i], "\004");
        viewer_finish(&guests[i]);
    }
    free(guests);
    gateway_stop(&gateway);
    home_tear_down(NULL);

    double moves = GUESTS * COUNT_OF(POINTS);
    report_comparison((struct figure){"sent to one guest for a move",
                                      (after.wire_bytes - before.wire_bytes) / moves, "bytes"},
                      (struct figure){"of that, for the screen",
                                      (after.screen_bytes - before.screen_bytes) / moves, "bytes"});
    return report_target((struct figure){"memory for each guest", kb, "KB"}, MOST_KB);
}
