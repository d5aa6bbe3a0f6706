#include "client/plain/keyboard.h"

#include <errno.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "common/text/decode.h"
#include "common/text/text.h"

enum { READ_BYTES = 4096, MAX_TYPED_BYTES = 1024 * 1024 };

void keyboard_read(struct keyboard *keyboard)
{
    char bytes[READ_BYTES];
    ssize_t length = read(STDIN_FILENO, bytes, sizeof bytes);
    if (length > 0)
        buffer_add_bytes(&keyboard->unread, bytes, (size_t)length);
    else if (length == 0 || (errno != EINTR && errno != EAGAIN))
        keyboard->is_closed = true;
}

/* Of the byte-order mark that an editor may have put before a script. */
static size_t mark_length(const char *bytes, size_t length)
{
    struct buffer text = {0};
    struct decoding decoding;
    struct problem ignored;
    text_decode(&text, bytes, length, "UTF-8", &decoding, &ignored);
    buffer_free(&text);
    return decoding.mark_length;
}

static void take_line(struct keyboard *keyboard, size_t length)
{
    char *start = keyboard->unread.bytes;
    for (size_t i = 0; i < length; i++)
        if (start[i] == '\t')
            start[i] = ' ';
    size_t end = length - (length > 0 && start[length - 1] == '\r');
    size_t skipped = mark_length(start, end);
    buffer_clear(&keyboard->line);
    text_add_cleaned(&keyboard->line, start + skipped, end - skipped);
    buffer_drop_front(&keyboard->unread, length + (length < keyboard->unread.length));
    keyboard->has_line = true;
}

const char *keyboard_peek(struct keyboard *keyboard)
{
    const struct buffer *unread = &keyboard->unread;
    if (!keyboard->has_line && unread->length > 0) {
        const char *end = memchr(unread->bytes, '\n', unread->length);
        if (end)
            take_line(keyboard, (size_t)(end - unread->bytes));
        else if (keyboard->is_closed || unread->length > MAX_TYPED_BYTES)
            take_line(keyboard, unread->length);
    }
    return keyboard->has_line ? buffer_text(&keyboard->line) : NULL;
}

void keyboard_drop(struct keyboard *keyboard)
{
    keyboard->has_line = false;
}

void keyboard_discard(struct keyboard *keyboard)
{
    if (tcflush(STDIN_FILENO, TCIFLUSH) != 0)
        return;
    buffer_clear(&keyboard->unread);
    keyboard_drop(keyboard);
}

bool keyboard_has_ended(struct keyboard *keyboard)
{
    return keyboard->is_closed && !keyboard_peek(keyboard);
}

void keyboard_echo(bool is_on)
{
    struct termios modes;
    if (tcgetattr(STDIN_FILENO, &modes) != 0)
        return;
    modes.c_lflag = is_on ? modes.c_lflag | ECHO : modes.c_lflag & ~(tcflag_t)ECHO;
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
}

void keyboard_free(struct keyboard *keyboard)
{
    buffer_free(&keyboard->unread);
    buffer_free(&keyboard->line);
}
