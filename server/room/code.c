#include "server/room/code.h"

#include <sodium.h>

#include "server/runtime/spoken_code.h"

void code_make(char code[CODE_LENGTH + 1])
{
    spoken_code_make(code, CODE_LENGTH);
}

bool code_matches(const char *code, const char *typed)
{
    char plain[CODE_LENGTH + 1];
    spoken_code_read(plain, CODE_LENGTH, typed);
    return sodium_memcmp(plain, code, sizeof plain) == 0;
}
