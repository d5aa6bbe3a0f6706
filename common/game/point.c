#include "common/game/point.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/number.h"

enum { LETTERS = 26, MAX_COLUMN_LETTERS = 2, MAX_ROW_DIGITS = 4 };

const struct point DIRECTIONS[DIRECTION_COUNT] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

int point_distance(struct point a, struct point b)
{
    int across = abs(a.x - b.x);
    int up = abs(a.y - b.y);
    return across > up ? across : up;
}

struct point point_transform(struct point point, int symmetry)
{
    int x = symmetry & 1 ? -point.x : point.x;
    int y = symmetry & 2 ? -point.y : point.y;
    return symmetry & 4 ? point_at(y, x) : point_at(x, y);
}

struct point_name point_column_name(int x)
{
    struct point_name name = {{0}};
    char *letter = name.text;
    if (x >= LETTERS)
        *letter++ = (char)('a' + (x / LETTERS - 1) % LETTERS);
    *letter = (char)('a' + x % LETTERS);
    return name;
}

struct point_name point_name(struct point point)
{
    if (point_is_pass(point))
        return (struct point_name){"pass"};
    struct point_name name = point_column_name(point.x);
    number_write(name.text + strlen(name.text), point.y + 1);
    return name;
}

/* 1 for a, 26 for z, 0 for anything else. */
static int letter_value(char letter)
{
    int lower = letter | ('a' - 'A');
    return lower >= 'a' && lower <= 'z' ? lower - 'a' + 1 : 0;
}

const char *point_scan(const char *text, struct point *point)
{
    if (strncasecmp(text, "pass", strlen("pass")) == 0) {
        *point = point_pass();
        return text + strlen("pass");
    }
    int column = 0;
    for (int i = 0; i < MAX_COLUMN_LETTERS && letter_value(*text); i++)
        column = column * LETTERS + letter_value(*text++);
    size_t digits = strspn(text, "0123456789");
    if (column == 0 || digits == 0 || digits > MAX_ROW_DIGITS)
        return NULL;
    *point = point_at(column - 1, (int)strtol(text, NULL, 10) - 1);
    return text + digits;
}

bool point_parse(const char *text, struct point *point)
{
    const char *rest = text ? point_scan(text, point) : NULL;
    return rest && *rest == '\0';
}
