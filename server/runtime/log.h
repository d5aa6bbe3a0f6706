/* The log, on standard error: a line an entry, whatever text users put into it. From any thread.
 * When nobody reads the other end, entries are dropped rather than games held up. */
#pragma once

__attribute__((format(printf, 1, 2))) void log_info(const char *format, ...);
__attribute__((format(printf, 1, 2))) void log_error(const char *format, ...);
