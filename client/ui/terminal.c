#include "client/ui/terminal.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <unistd.h>

#include "client/ui/canvas.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/sys/now.h"
#include "common/text/text.h"

enum {
    ESCAPE = 0x1b,
    DELETE = 0x7f,
    CONTROL_MASK = 0x1f,
    KEY_PASTE_BEGIN = KEY_MAX + 1000,
    KEY_PASTE_END,
    ESCAPE_DELAY_MS = 50,
    MEASURE_TIMEOUT_MS = 700,
    MAX_TYPED_AHEAD_BYTES = 100,
    MAX_PASTE_BYTES = 1024 * 1024,
};

/* Bracketed paste, and clicks in either encoding. They are read here, since ncurses drops a click
 * that closely follows another and expects whichever encoding TERM names. */
static const char REPORTS_ON[] = "\033[?2004h\033[?1000h\033[?1006h";
static const char REPORTS_OFF[] = "\033[?1006l\033[?1000l\033[?2004l";

static void emit(const char *bytes)
{
    if (write(STDOUT_FILENO, bytes, strlen(bytes)) < 0)
        return;
}

static void give_back(void)
{
    emit(REPORTS_OFF);
    endwin();
}

static void on_crash(int signal_number)
{
    give_back();
    raise(signal_number);
}

/* A sanitizer's handler is left in place. */
static void guard_against_crashes(void)
{
    static const int CRASHES[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};
    const struct sigaction guard = {.sa_handler = on_crash, .sa_flags = (int)SA_RESETHAND};
    for (int i = 0; i < COUNT_OF(CRASHES); i++) {
        struct sigaction old;
        if (sigaction(CRASHES[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
            sigaction(CRASHES[i], &guard, NULL);
    }
}

/* The column in a cursor-position report that ends the text, which is then cut off; or 0. */
static int take_report(struct buffer *typed)
{
    char *start = strrchr(typed->bytes, ESCAPE);
    const char *semicolon = start ? strchr(start, ';') : NULL;
    if (!semicolon || typed->bytes[typed->length - 1] != 'R')
        return 0;
    int column = (int)strtol(semicolon + 1, NULL, 10);
    typed->length = (size_t)(start - typed->bytes);
    *start = '\0';
    return column;
}

/* East Asian terminals may draw these glyphs two cells wide, and only they can tell. Keys that
 * are typed meanwhile are kept in *typed. */
static bool draws_glyphs_narrow(struct buffer *typed)
{
    enum { COLUMN_IF_NARROW = 4 };
    emit("\033[H●┼▀\033[6n\r\033[K");
    int64_t deadline_ms = now_ms() + MEASURE_TIMEOUT_MS;
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    int column = 0;
    char byte;
    while (column == 0 && typed->length < MAX_TYPED_AHEAD_BYTES &&
           poll(&input, 1, timeout_until(deadline_ms, WAIT_FOREVER)) > 0 &&
           read(STDIN_FILENO, &byte, 1) == 1) {
        buffer_add_bytes(typed, &byte, 1);
        column = take_report(typed);
    }
    return column == COLUMN_IF_NARROW;
}

static void choose_look(struct terminal *terminal, bool is_ascii)
{
    const char *no_color = getenv("NO_COLOR");
    if (!(no_color && *no_color) && has_colors() && start_color() == OK)
        use_default_colors();
    struct buffer typed = {0};
    terminal->can_paint =
        !is_ascii && canvas_has_colors() && canvas_has_unicode() && draws_glyphs_narrow(&typed);
    clearok(curscr, TRUE);
    for (size_t i = typed.length; i > 0; i--)
        ungetch((unsigned char)typed.bytes[i - 1]);
    buffer_free(&typed);
}

static void suspend(void)
{
    give_back();
    signals_raise_default(SIGTSTP);
    refresh();
    emit(REPORTS_ON);
}

/* The window may also have been resized while the program was suspended. */
static void on_signal(void *context, int number)
{
    (void)context;
    if (number == SIGTSTP)
        suspend();
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resizeterm(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
}

static void set_up_keys(void)
{
    static const struct {
        const char *sequence;
        int code;
    } EXTRA_KEYS[] = {
        {"\033[200~", KEY_PASTE_BEGIN}, {"\033[201~", KEY_PASTE_END}, {"\033[A", KEY_UP},
        {"\033[B", KEY_DOWN},           {"\033[C", KEY_RIGHT},        {"\033[D", KEY_LEFT},
    };
    cbreak();
    noecho();
    nonl();
    nodelay(stdscr, TRUE);
    keypad(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    for (int i = 0; i < COUNT_OF(EXTRA_KEYS); i++) {
        define_key(EXTRA_KEYS[i].sequence, 0);
        define_key(EXTRA_KEYS[i].sequence, EXTRA_KEYS[i].code);
    }
    keyok(KEY_MOUSE, FALSE);
}

/* One whose description is not installed is a recent one, and those all speak xterm's language. */
static const char *terminal_name(void)
{
    const char *name = getenv("TERM");
    if (!name || !*name)
        return "dumb";
    if (setupterm(name, STDOUT_FILENO, &(int){0}) != OK)
        return "xterm-256color";
    del_curterm(cur_term);
    return name;
}

/* NULL if the terminal cannot move its cursor. */
static SCREEN *start_curses(void)
{
    SCREEN *handle = newterm(terminal_name(), stdout, stdin);
    if (!handle || tigetstr("cup"))
        return handle;
    endwin();
    delscreen(handle);
    return NULL;
}

bool terminal_open(struct terminal *terminal, struct event_base *base, bool is_ascii)
{
    static const int WATCHED[] = {SIGWINCH, SIGTSTP};
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return false;
    /* First, since ncurses takes whichever signals have no handler yet. */
    struct signals *signals = signals_watch(base, WATCHED, COUNT_OF(WATCHED), on_signal, NULL);
    *terminal = (struct terminal){.handle = start_curses(), .signals = signals};
    if (!terminal->handle) {
        signals_free(signals);
        fputs("fiveline: TERM names no terminal with a movable cursor, so this is plain mode\n",
              stderr);
        return false;
    }
    guard_against_crashes();
    set_up_keys();
    refresh();
    choose_look(terminal, is_ascii);
    emit(REPORTS_ON);
    return true;
}

void terminal_close(struct terminal *terminal)
{
    give_back();
    delscreen(terminal->handle);
    signals_free(terminal->signals);
    buffer_free(&terminal->text);
}

void terminal_ring(void)
{
    beep();
}

static enum key_kind kind_of(bool is_special, int code)
{
    static const struct {
        bool is_special;
        int code;
        enum key_kind kind;
    } KEYS[] = {
        {true, KEY_UP, PRESS_UP},
        {true, KEY_DOWN, PRESS_DOWN},
        {true, KEY_LEFT, PRESS_LEFT},
        {true, KEY_RIGHT, PRESS_RIGHT},
        {true, KEY_PPAGE, PRESS_PAGE_UP},
        {true, KEY_NPAGE, PRESS_PAGE_DOWN},
        {true, KEY_HOME, PRESS_HOME},
        {true, KEY_END, PRESS_END},
        {true, KEY_ENTER, PRESS_ENTER},
        {true, KEY_BACKSPACE, PRESS_BACKSPACE},
        {true, KEY_F(1), PRESS_HELP},
        {false, '\r', PRESS_ENTER},
        {false, '\n', PRESS_ENTER},
        {false, '\t', PRESS_TAB},
        {false, '\b', PRESS_BACKSPACE},
        {false, DELETE, PRESS_BACKSPACE},
        {false, 'U' & CONTROL_MASK, PRESS_ERASE_LINE},
        {false, 'D' & CONTROL_MASK, PRESS_QUIT},
    };
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (KEYS[i].is_special == is_special && KEYS[i].code == code)
            return KEYS[i].kind;
    return PRESS_NOTHING;
}

static void take_click(struct key *key, long button, long column, long row)
{
    enum { LEFT_BUTTON = 0, WHEEL_UP = 64, WHEEL_DOWN = 65 };
    key->kind = button == LEFT_BUTTON  ? PRESS_CLICK
                : button == WHEEL_UP   ? PRESS_WHEEL_UP
                : button == WHEEL_DOWN ? PRESS_WHEEL_DOWN
                                       : PRESS_NOTHING;
    key->x = (int)number_clamp(column, 0, INT16_MAX) - 1;
    key->y = (int)number_clamp(row, 0, INT16_MAX) - 1;
}

/* What follows "ESC [". A sequence that is not a click is swallowed. */
static void read_sequence(struct key *key)
{
    enum { OLD_OFFSET = 32 };
    char parameters[32] = "";
    size_t length = 0;
    int last;
    while ((last = getch()) != ERR && last < '@' && length < sizeof parameters - 1)
        parameters[length++] = (char)last;
    if (last != 'M')
        return;
    char *cursor = parameters;
    long numbers[3];
    for (int i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] =
            length == 0 ? getch() - OLD_OFFSET : strtol(cursor + (*cursor != '\0'), &cursor, 10);
    take_click(key, numbers[0], numbers[1], numbers[2]);
}

static void read_escape(struct key *key)
{
    int next = getch();
    if (next == '[') {
        timeout(ESCAPE_DELAY_MS);
        read_sequence(key);
        nodelay(stdscr, TRUE);
        return;
    }
    if (next != ERR)
        ungetch(next);
    key->kind = PRESS_ESCAPE;
}

static void take_pasted(struct terminal *terminal, bool is_special, wint_t code, struct key *key)
{
    if (is_special && code == KEY_PASTE_END) {
        terminal->is_pasting = false;
        key->kind = PRESS_PASTE;
    } else if (!is_special && terminal->text.length < MAX_PASTE_BYTES) {
        text_add_character(&terminal->text, code == '\r' ? '\n' : (int32_t)code);
    }
}

static void take_pressed(struct terminal *terminal, bool is_special, wint_t code, struct key *key)
{
    buffer_clear(&terminal->text);
    key->kind = kind_of(is_special, (int)code);
    if (is_special) {
        terminal->is_pasting = code == KEY_PASTE_BEGIN;
    } else if (code == ESCAPE) {
        read_escape(key);
    } else if (code == ('L' & CONTROL_MASK)) {
        clearok(curscr, TRUE);
    } else if (key->kind == PRESS_NOTHING) {
        text_add_character(&terminal->text, (int32_t)code);
        if (!text_fault(terminal->text.bytes, terminal->text.length))
            key->kind = PRESS_TEXT;
    }
}

bool terminal_read(struct terminal *terminal, struct key *key)
{
    wint_t code;
    int status = get_wch(&code);
    if (status == ERR)
        return false;
    *key = (struct key){0};
    if (terminal->is_pasting)
        take_pasted(terminal, status == KEY_CODE_YES, code, key);
    else
        take_pressed(terminal, status == KEY_CODE_YES, code, key);
    key->text = buffer_text(&terminal->text);
    return true;
}
