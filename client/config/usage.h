#pragma once

/* What --help prints. */
void usage_print(void);
