#include "server/runtime/spoken_code.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

/* Nothing that is easily taken for something else: no 0 or o, no 1, i or l. */
static const char ALPHABET[] = "23456789abcdefghjkmnpqrstuvwxyz";

void spoken_code_make(char *code, int length)
{
    for (int i = 0; i < length; i++)
        code[i] = ALPHABET[randombytes_uniform(sizeof ALPHABET - 1)];
    code[length] = '\0';
}

void spoken_code_read(char *code, int length, const char *typed)
{
    int count = 0;
    for (; typed && *typed && count <= length; typed++)
        if (*typed != '-')
            code[count++] = (char)tolower((unsigned char)*typed);
    if (count > length)
        count = 0;
    memset(code + count, 0, (size_t)(length + 1 - count));
}
