/* Why something was refused: a code for programs and a sentence for people. */
#pragma once

#include <stdbool.h>

/* The protocol's error codes. Where several apply, the first is given. */
enum error {
    ERROR_TOO_LONG,
    ERROR_LIMIT,
    ERROR_UNKNOWN_COMMAND,
    ERROR_SYNTAX,
    ERROR_HELLO_FIRST,
    ERROR_NAME_TAKEN,
    ERROR_BAD_OPTION,
    ERROR_NO_LOBBY,
    ERROR_NOT_FOUND,
    ERROR_DENIED,
    ERROR_FULL,
    ERROR_NOT_SEATED,
    ERROR_NOT_PLAYING,
    ERROR_STALE,
    ERROR_NOT_YOUR_TURN,
    ERROR_OFF_BOARD,
    ERROR_OCCUPIED,
    ERROR_ILLEGAL,
    ERROR_STORAGE,
    ERROR_COUNT
};

extern const char *const ERROR_NAMES[ERROR_COUNT];

enum { PROBLEM_TEXT_BYTES = 400 };

struct problem {
    enum error code;
    char text[PROBLEM_TEXT_BYTES]; /* a longer sentence is cut between two characters */
};

__attribute__((format(printf, 3, 4))) void
problem_describe(struct problem *problem, enum error code, const char *format, ...);

/* Describes the problem and is false, so that a check can end in `return refuse(...)`.
 * A macro, because compilers and analysers do not see through a variadic function. */
#define refuse(problem, code, ...) (problem_describe(problem, code, __VA_ARGS__), false)
