/* The code that lets someone into a private lobby. */
#pragma once

#include "server/lobby/lobby.h"

void code_make(char code[CODE_LENGTH + 1]);

/* typed may be NULL, and may differ in case and have hyphens. */
bool code_matches(const char *code, const char *typed);
