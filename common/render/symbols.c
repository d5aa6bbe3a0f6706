#include "common/render/symbols.h"

#include <string.h>

static const char *const DEFAULTS[MAX_PLAYERS + 1] = {"", "X", "O", "#", "@", "%", "&", "$", "+"};

const char *symbol_default(int number)
{
    return DEFAULTS[number];
}

bool symbol_is_free(const char *const taken[MAX_PLAYERS + 1], int number, const char *symbol)
{
    for (int other = 1; other <= MAX_PLAYERS; other++)
        if (other != number && taken[other] && strcmp(taken[other], symbol) == 0)
            return false;
    return true;
}

const char *symbol_find_free(const char *const taken[MAX_PLAYERS + 1], int number)
{
    /* There is one more default than there are other players, so the search ends. */
    const char *symbol = DEFAULTS[number];
    for (int next = 1; !symbol_is_free(taken, number, symbol); next++)
        symbol = DEFAULTS[next];
    return symbol;
}
