#include "tests/e2e/client/viewer.h"

#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/text/text.h"

enum { EXIT_NOT_STARTED = 127, EXIT_BY_SIGNAL = 128, CHUNK_BYTES = 16 * 1024 };

struct viewer viewer_start(const char *const *argv, int rows, int columns)
{
    struct viewer viewer = {.vterm = vterm_new(rows, columns)};
    struct winsize size = {.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns};
    viewer.pid = forkpty(&viewer.terminal, NULL, NULL, &size);
    assert_true(viewer.pid >= 0);
    if (viewer.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        execv(argv[0], (char *const *)argv);
        _exit(EXIT_NOT_STARTED);
    }
    vterm_set_utf8(viewer.vterm, 1);
    viewer.screen = vterm_obtain_screen(viewer.vterm);
    vterm_screen_enable_altscreen(viewer.screen, 1);
    vterm_screen_reset(viewer.screen, 1);
    buffer_add(&viewer.text, "");
    return viewer;
}

void viewer_type(struct viewer *viewer, const char *keys)
{
    assert_int_equal(write(viewer->terminal, keys, strlen(keys)), strlen(keys));
}

static void pass_on(struct viewer *viewer)
{
    char bytes[CHUNK_BYTES];
    size_t length = vterm_output_read(viewer->vterm, bytes, sizeof bytes - 1);
    bytes[length] = '\0';
    if (length > 0)
        viewer_type(viewer, viewer->report && bytes[length - 1] == 'R' ? viewer->report : bytes);
}

void viewer_press(struct viewer *viewer, VTermKey key)
{
    vterm_keyboard_key(viewer->vterm, key, VTERM_MOD_NONE);
    pass_on(viewer);
}

void viewer_click(struct viewer *viewer, int row, int column)
{
    vterm_mouse_move(viewer->vterm, row, column, VTERM_MOD_NONE);
    vterm_mouse_button(viewer->vterm, 1, true, VTERM_MOD_NONE);
    vterm_mouse_button(viewer->vterm, 1, false, VTERM_MOD_NONE);
    pass_on(viewer);
}

void viewer_resize(struct viewer *viewer, int rows, int columns)
{
    struct winsize size = {.ws_row = (unsigned short)rows, .ws_col = (unsigned short)columns};
    vterm_set_size(viewer->vterm, rows, columns);
    assert_int_equal(ioctl(viewer->terminal, TIOCSWINSZ, &size), 0);
}

VTermScreenCell viewer_cell(const struct viewer *viewer, int row, int column)
{
    VTermScreenCell cell;
    vterm_screen_get_cell(viewer->screen, (VTermPos){row, column}, &cell);
    return cell;
}

static void add_row(struct viewer *viewer, struct buffer *out, int row, int columns)
{
    char bytes[CHUNK_BYTES];
    VTermRect cells = {row, row + 1, 0, columns};
    buffer_add_bytes(out, bytes, vterm_screen_get_text(viewer->screen, bytes, sizeof bytes, cells));
}

/* False once the client has closed the terminal. */
static bool read_more(struct viewer *viewer, const char *awaited)
{
    char bytes[CHUNK_BYTES];
    if (poll(&(struct pollfd){.fd = viewer->terminal, .events = POLLIN}, 1, PATIENCE_MS) != 1) {
        fprintf(stderr, "%s", viewer->text.bytes);
        fail_because("that screen stayed, waiting for \"%s\"", awaited);
    }
    ssize_t length = read(viewer->terminal, bytes, sizeof bytes);
    if (length <= 0)
        return false;
    buffer_add_bytes(&viewer->output, bytes, (size_t)length);
    vterm_input_write(viewer->vterm, bytes, (size_t)length);
    pass_on(viewer);
    int rows;
    int columns;
    vterm_get_size(viewer->vterm, &rows, &columns);
    buffer_clear(&viewer->text);
    for (int row = 0; row < rows; row++) {
        add_row(viewer, &viewer->text, row, columns);
        buffer_add(&viewer->text, "\n");
    }
    return true;
}

static void await(struct viewer *viewer, const char *part, bool is_wanted)
{
    while ((strstr(viewer->text.bytes, part) != NULL) != is_wanted)
        if (!read_more(viewer, part))
            fail_because("the client ended, waiting for \"%s\":\n%s", part, viewer->text.bytes);
}

VTermPos viewer_await(struct viewer *viewer, const char *part)
{
    await(viewer, part, true);
    const char *found = strstr(viewer->text.bytes, part);
    const char *line = viewer->text.bytes;
    VTermPos position = {0};
    for (const char *at = line; at < found; at++)
        if (*at == '\n') {
            position.row++;
            line = at + 1;
        }
    char *before = strndup(line, (size_t)(found - line));
    position.col = text_width_cells(before);
    free(before);
    return position;
}

void viewer_await_gone(struct viewer *viewer, const char *part)
{
    await(viewer, part, false);
}

static void assert_switched_off(const char *output, const char *on, const char *off)
{
    for (const char *next; (next = strstr(output, on));)
        output = next + 1;
    assert_contains(output, off);
}

int viewer_finish(struct viewer *viewer)
{
    while (read_more(viewer, "the end"))
        continue;
    int status;
    struct termios modes;
    assert_int_equal(waitpid(viewer->pid, &status, 0), viewer->pid);
    assert_int_equal(tcgetattr(viewer->terminal, &modes), 0);
    assert_int_equal(modes.c_lflag & (ECHO | ICANON), ECHO | ICANON);
    if (strstr(viewer->output.bytes, "\033[?1049h")) {
        assert_switched_off(viewer->output.bytes, "\033[?1049h", "\033[?1049l");
        assert_switched_off(viewer->output.bytes, "\033[?2004h", "\033[?2004l");
        assert_switched_off(viewer->output.bytes, "1000h", "1000l");
    }
    close(viewer->terminal);
    vterm_free(viewer->vterm);
    buffer_free(&viewer->text);
    buffer_free(&viewer->output);
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_BY_SIGNAL + WTERMSIG(status);
}

void viewer_quit(struct viewer *viewer)
{
    viewer_type(viewer, "\004");
    assert_int_equal(viewer_finish(viewer), 0);
}
