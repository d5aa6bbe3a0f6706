#include "server/config/redis_url.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/number.h"

enum { DEFAULT_REDIS_PORT = 6379, HEX = 16 };

static size_t scheme_length(const char *text)
{
    static const char *const SCHEMES[] = {"redis://", "unix://"};
    for (int i = 0; i < COUNT_OF(SCHEMES); i++)
        if (strncasecmp(text, SCHEMES[i], strlen(SCHEMES[i])) == 0)
            return strlen(SCHEMES[i]);
    return 0;
}

/* What follows the scheme and the credentials. A bare path has neither. */
static const char *find_place(const char *text)
{
    const char *at_sign = text[0] == '/' ? NULL : strrchr(text, '@');
    return at_sign ? at_sign + 1 : text + scheme_length(text);
}

/* Ends the text where the separator is, and returns the rest; NULL if it is not there. */
static char *split(char *text, const char *separator)
{
    char *found = strstr(text, separator);
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(separator);
}

static bool decode(const char *text, char decoded[REDIS_CREDENTIAL_BYTES], struct problem *problem)
{
    for (int length = 0; *text; length++) {
        if (length == REDIS_CREDENTIAL_BYTES - 1)
            return refuse(problem, ERROR_BAD_OPTION, "a user or password is at most %d bytes",
                          length);
        decoded[length] = *text++;
        if (decoded[length] != '%')
            continue;
        bool is_hex = isxdigit((unsigned char)text[0]) && isxdigit((unsigned char)text[1]);
        long byte = is_hex ? strtol((char[]){text[0], text[1], '\0'}, NULL, HEX) : 0;
        if (byte == 0)
            return refuse(problem, ERROR_BAD_OPTION, "write a %% in a user or password as %%25");
        decoded[length] = (char)byte;
        text += 2;
    }
    return true;
}

static bool read_credentials(char *text, struct redis_url *url, struct problem *problem)
{
    const char *password = split(text, ":");
    if (!password)
        return decode(text, url->password, problem);
    return decode(text, url->user, problem) && decode(password, url->password, problem);
}

static bool read_place(char *text, struct redis_url *url, struct problem *problem)
{
    bool is_path = text[0] == '/';
    const char *database = split(text, is_path ? "?db=" : "/");
    if (database && *database && !number_parse_int(database, 0, INT_MAX, &url->database))
        return refuse(problem, ERROR_BAD_OPTION, "the database must be a number, such as 0");
    if (is_path)
        return snprintf(url->path, sizeof url->path, "%s", text) < REDIS_PATH_BYTES ||
               refuse(problem, ERROR_BAD_OPTION, "a socket's path is at most %d bytes",
                      REDIS_PATH_BYTES - 1);
    return (address_parse(text, DEFAULT_REDIS_PORT, &url->address, problem) &&
            url->address.host[0] && url->address.port > 0) ||
           refuse(problem, ERROR_BAD_OPTION,
                  "must be HOST:PORT, /PATH or redis://USER:PASSWORD@HOST:PORT/DB");
}

bool redis_url_parse(const char *text, struct redis_url *url, struct problem *problem)
{
    *url = (struct redis_url){0};
    size_t start = scheme_length(text);
    if (start == 0 && strstr(text, "://"))
        return refuse(problem, ERROR_BAD_OPTION,
                      "the scheme is redis:// or unix://; for TLS, go through a tunnel");
    size_t place = (size_t)(find_place(text) - text);
    char *copy = memory_copy_text(text);
    if (place > start)
        copy[place - 1] = '\0';
    bool is_sound = (place == start || read_credentials(copy + start, url, problem)) &&
                    read_place(copy + place, url, problem);
    free(copy);
    return is_sound;
}

void redis_url_write_place(struct buffer *out, const struct redis_url *url)
{
    if (url->path[0])
        buffer_add(out, url->path);
    else
        address_write(out, &url->address);
}

void redis_url_write_masked(struct buffer *out, const char *text)
{
    size_t start = scheme_length(text);
    const char *place = find_place(text);
    buffer_printf(out, "%.*s%s%s", (int)start, text, place > text + start ? "***@" : "", place);
}
