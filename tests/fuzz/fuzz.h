/* What libFuzzer calls, once for each input. A target reports a fault by aborting. */
#pragma once

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
