/* cmocka, with the headers that it needs before it, and the assertions that it lacks. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* A test, with cmocka's unused parameter out of sight. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* As fail_msg, and the analyser knows that it does not return. */
#define fail_because(...)                                                                          \
    do {                                                                                           \
        fail_msg(__VA_ARGS__);                                                                     \
        abort();                                                                                   \
    } while (0)

#define assert_contains(text, part) assert_containing(text, part, 1, __FILE__, __LINE__)
#define assert_lacks(text, part) assert_containing(text, part, 0, __FILE__, __LINE__)

static inline void assert_containing(const char *text, const char *part, int wanted,
                                     const char *file, int line)
{
    if (text && (strstr(text, part) != NULL) == wanted)
        return;
    print_error("\"%s\" is %s in:\n", part, wanted ? "not" : "unexpectedly");
    print_error("%s\n", text ? text : "(nothing)");
    _fail(file, line);
}

/* How long a test waits for something that must happen. Only a failing test waits this long. */
enum { PATIENCE_MS = 30000 };

/* A test program's exit status when it cannot run here. */
enum { EXIT_SKIPPED = 77 };
