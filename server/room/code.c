#include "server/room/code.h"

#include <ctype.h>
#include <sodium.h>

/* Nothing that is easily taken for something else: no 0 or o, no 1, i or l. */
static const char CODE_ALPHABET[] = "23456789abcdefghjkmnpqrstuvwxyz";

void code_make(char code[CODE_LENGTH + 1])
{
    for (int i = 0; i < CODE_LENGTH; i++)
        code[i] = CODE_ALPHABET[randombytes_uniform(sizeof CODE_ALPHABET - 1)];
    code[CODE_LENGTH] = '\0';
}

bool code_matches(const char *code, const char *typed)
{
    char plain[CODE_LENGTH + 1] = {0};
    for (int length = 0; typed && *typed && length <= CODE_LENGTH; typed++)
        if (*typed != '-')
            plain[length++] = (char)tolower((unsigned char)*typed);
    return sodium_memcmp(plain, code, sizeof plain) == 0;
}
