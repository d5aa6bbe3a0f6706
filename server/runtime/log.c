#include "server/runtime/log.h"

#include <poll.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "common/sys/now.h"
#include "common/text/text.h"

__attribute__((format(printf, 2, 0))) static void log_entry(const char *level, const char *format,
                                                            va_list arguments)
{
    if (poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) != 1)
        return;
    char stamp[sizeof "2000-01-01T00:00:00Z"];
    struct tm utc;
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&(time_t){now_unix_seconds()}, &utc));

    struct buffer message = {0};
    struct buffer entry = {0};
    buffer_vprintf(&message, format, arguments);
    text_add_cleaned(&entry, message.bytes, message.length);
    fprintf(stderr, "%s %s %s\n", stamp, level, buffer_text(&entry));
    buffer_free(&entry);
    buffer_free(&message);
}

void log_info(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_entry("info", format, arguments);
    va_end(arguments);
}

void log_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_entry("error", format, arguments);
    va_end(arguments);
}
