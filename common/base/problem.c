#include "common/base/problem.h"

#include <string.h>

#include "common/base/buffer.h"

const char *const ERROR_NAMES[ERROR_COUNT] = {
    [ERROR_TOO_LONG] = "too-long",
    [ERROR_LIMIT] = "limit",
    [ERROR_UNKNOWN_COMMAND] = "unknown-command",
    [ERROR_SYNTAX] = "syntax",
    [ERROR_HELLO_FIRST] = "hello-first",
    [ERROR_NAME_TAKEN] = "name-taken",
    [ERROR_BAD_OPTION] = "bad-option",
    [ERROR_NO_LOBBY] = "no-lobby",
    [ERROR_NOT_FOUND] = "not-found",
    [ERROR_DENIED] = "denied",
    [ERROR_FULL] = "full",
    [ERROR_NOT_SEATED] = "not-seated",
    [ERROR_NOT_PLAYING] = "not-playing",
    [ERROR_STALE] = "stale",
    [ERROR_NOT_YOUR_TURN] = "not-your-turn",
    [ERROR_OFF_BOARD] = "off-board",
    [ERROR_OCCUPIED] = "occupied",
    [ERROR_ILLEGAL] = "illegal",
    [ERROR_STORAGE] = "storage",
};

static bool continues_a_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

void problem_describe(struct problem *problem, enum error code, const char *format, ...)
{
    /* Formatted aside, so that the arguments may include the problem's own text. */
    struct buffer sentence = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&sentence, format, arguments);
    va_end(arguments);

    size_t length = sentence.length < PROBLEM_TEXT_BYTES ? sentence.length : PROBLEM_TEXT_BYTES - 1;
    while (length > 0 && continues_a_character(sentence.bytes[length]))
        length--;
    memcpy(problem->text, sentence.bytes, length);
    problem->text[length] = '\0';
    problem->code = code;
    buffer_free(&sentence);
}
