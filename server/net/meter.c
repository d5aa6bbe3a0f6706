#include "server/net/meter.h"

#include "common/base/number.h"
#include "common/sys/now.h"

/* On a busy machine, a client must not pay for the time in which the server was not running. Only
 * the CPU clock leaves that out, but reading it is a system call, so it is read this seldom. */
enum { CPU_CLOCK_US = 1000 };

/* Returns the CPU time since the last reading, or INT64_MAX if that one is recent. */
static int64_t read_cpu_clock(struct meter *meter, int64_t now_us)
{
    if (now_us - meter->cpu_read_at_us < CPU_CLOCK_US)
        return INT64_MAX;
    int64_t before_us = meter->cpu_us;
    meter->cpu_us = now_thread_cpu_us();
    meter->cpu_read_at_us = now_us;
    return meter->cpu_us - before_us;
}

void meter_start(struct meter *meter, struct budget *payer)
{
    meter->payer = payer;
    meter->started_us = now_us();
    read_cpu_clock(meter, meter->started_us);
}

void meter_stop(struct meter *meter)
{
    int64_t now = now_us();
    budget_charge(meter->payer, COST_TIME_US,
                  number_clamp(now - meter->started_us, 0, read_cpu_clock(meter, now)));
    meter->payer = NULL;
}
