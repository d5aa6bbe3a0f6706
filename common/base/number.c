#include "common/base/number.h"

#include <errno.h>
#include <stdlib.h>

size_t number_write(char *text, int64_t number)
{
    uint64_t size = number < 0 ? -(uint64_t)number : (uint64_t)number;
    size_t length = 1 + (number < 0);
    for (uint64_t rest = size; rest >= 10; rest /= 10)
        length++;
    text[0] = '-';
    text[length] = '\0';
    for (size_t i = length; i > (number < 0); size /= 10)
        text[--i] = (char)('0' + size % 10);
    return length;
}

bool number_parse(const char *text, int64_t min, int64_t max, int64_t *number)
{
    if (!text)
        return false;
    char first_digit = text[text[0] == '-'];
    if (first_digit < '0' || first_digit > '9')
        return false;
    char *end;
    errno = 0;
    long long parsed = strtoll(text, &end, 10);
    if (errno != 0 || *end != '\0' || parsed < min || parsed > max)
        return false;
    *number = parsed;
    return true;
}

bool number_parse_int(const char *text, int min, int max, int *number)
{
    int64_t parsed;
    if (!number_parse(text, min, max, &parsed))
        return false;
    *number = (int)parsed;
    return true;
}
