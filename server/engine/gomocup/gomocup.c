#include "server/engine/gomocup/gomocup.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_DIGITS = 4 };

static const char SPACES[] = " \t";

bool gomocup_check_rules(const struct rules *rules, struct problem *problem)
{
    return (rules->k == DEFAULT_K && rules->players == 2) ||
           refuse(problem, ERROR_BAD_OPTION,
                  "an outside program plays only five in a row between two players");
}

bool gomocup_check_empty(const struct board *board, struct point at, struct problem *problem)
{
    if (!rules_contain(&board->rules, at))
        return refuse(problem, ERROR_OFF_BOARD, "%d,%d is off the board", at.x, at.y);
    return board_get(board, at) == NO_STONE ||
           refuse(problem, ERROR_OCCUPIED, "%d,%d already has a stone", at.x, at.y);
}

const char *gomocup_after(const char *line, const char *word)
{
    line += strspn(line, SPACES);
    size_t length = strcspn(line, SPACES);
    if (length != strlen(word) || strncasecmp(line, word, length) != 0)
        return NULL;
    return line + length + strspn(line + length, SPACES);
}

bool gomocup_parse_numbers(const char *text, int count, int *numbers)
{
    for (int i = 0; i < count; i++) {
        text += i > 0 && *text == ',';
        text += strspn(text, SPACES);
        size_t sign = *text == '-';
        size_t digits = strspn(text + sign, "0123456789");
        if (digits == 0 || digits > MAX_DIGITS)
            return false;
        numbers[i] = (int)strtol(text, NULL, 10);
        text += sign + digits;
        text += strspn(text, SPACES);
    }
    return *text == '\0';
}
