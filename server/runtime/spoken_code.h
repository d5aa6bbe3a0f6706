/* Random codes that people read aloud and type. Each place has room for `length` and a NUL. */
#pragma once

void spoken_code_make(char *code, int length);

/* What was typed may differ in case and have hyphens. NULL, or one that is too long, gives "". */
void spoken_code_read(char *code, int length, const char *typed);
