/* What a server has used, as the kernel counts it. */
#pragma once

#include <stdint.h>

#include "tests/support/server.h"

enum { US_NS = 1000, MS_NS = 1000 * US_NS, SECOND_NS = 1000 * MS_NS };

/* Monotonic. */
int64_t usage_wall_ns(void);

/* Of all its threads, in user and kernel mode. */
int64_t usage_cpu_ns(const struct test_server *server);

int64_t usage_resident_kb(const struct test_server *server);
int64_t usage_peak_resident_kb(const struct test_server *server);
int usage_descriptors(const struct test_server *server);
