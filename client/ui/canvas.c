#include "client/ui/canvas.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <langinfo.h>
#include <string.h>
#include <wchar.h>

#include "common/text/text.h"

enum { FEW_COLORS = 8, MANY_COLORS = 256, FIRST_NON_ASCII = 0x80, MAX_CHARACTER_BYTES = 4 };

static const struct {
    short of_many;
    short of_few;
} INKS[INK_COUNT] = {
    [INK_DEFAULT] = {-1, -1},
    [INK_WOOD] = {179, COLOR_YELLOW},
    [INK_SHADE] = {137, COLOR_YELLOW},
    [INK_GRID] = {94, COLOR_BLACK},
    [INK_CURSOR] = {20, COLOR_BLUE},
    [INK_RED] = {160, COLOR_RED},
    [INK_GREEN] = {28, COLOR_GREEN},
    [INK_ACCENT] = {25, COLOR_BLUE},
    [INK_SKY] = {110, COLOR_CYAN},
    [INK_EMBER] = {166, COLOR_RED},
    [INK_MINT] = {108, COLOR_GREEN},
    [INK_BLACK] = {16, COLOR_BLACK},
    [INK_WHITE] = {231, COLOR_WHITE},
    {124, COLOR_RED},
    {26, COLOR_BLUE},
    {28, COLOR_GREEN},
    {91, COLOR_MAGENTA},
    {226, COLOR_YELLOW},
    {51, COLOR_CYAN},
};

bool canvas_has_colors(void)
{
    return COLORS >= FEW_COLORS;
}

/* A direct-colour terminal has more still, but numbers them in another way. */
bool canvas_has_many_colors(void)
{
    return COLORS == MANY_COLORS;
}

bool canvas_has_unicode(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

enum ink ink_on_stone(int color)
{
    enum { FIRST_PALE_COLOR = 7 };
    return color == WHITE || color >= FIRST_PALE_COLOR ? INK_BLACK : INK_WHITE;
}

/* Without colours, a background becomes reverse video. */
static void use_style(struct style style)
{
    attr_t marks = (style.marks & BOLD ? A_BOLD : 0) | (style.marks & REVERSE ? A_REVERSE : 0) |
                   (style.marks & FAINT ? A_DIM : 0) | (style.marks & UNDERLINE ? A_UNDERLINE : 0);
    int pair = 0;
    if (!canvas_has_colors())
        marks |= style.back == INK_DEFAULT ? 0 : A_REVERSE;
    else if (canvas_has_many_colors() && (style.fore || style.back))
        pair = alloc_pair(INKS[style.fore].of_many, INKS[style.back].of_many);
    else if (style.fore || style.back)
        pair = alloc_pair(INKS[style.fore].of_few, INKS[style.back].of_few);
    if (canvas_has_colors() && !canvas_has_many_colors() && style.fore == INK_WHITE)
        marks |= A_BOLD;
    attr_set(marks, (short)(pair > 0 ? pair : 0), NULL);
}

struct area canvas_begin(void)
{
    erase();
    return (struct area){0, 0, LINES, COLS};
}

void canvas_end(int caret_y, int caret_x)
{
    curs_set(caret_y >= 0);
    if (caret_y >= 0)
        move(caret_y, caret_x);
    refresh();
}

/* Returns what follows the character. */
static const char *decode(const char *text, int32_t *character, int *cells)
{
    size_t length = text_next_character(text, strnlen(text, MAX_CHARACTER_BYTES), character);
    if (*character == INVALID_CHARACTER)
        *character = '?';
    *cells = text_character_cells(*character);
    return text + length;
}

/* What the terminal cannot show keeps its width, in question marks. */
static void put(int y, int x, int32_t character, int cells)
{
    wchar_t wide = (wchar_t)character;
    if (character < FIRST_NON_ASCII || (canvas_has_unicode() && wcwidth(wide) == cells))
        mvaddnwstr(y, x, &wide, 1);
    else
        mvaddnstr(y, x, "??", cells);
}

static int draw(int y, int x, int cells, const char *text, const char *end)
{
    int used = 0;
    while (text < end) {
        int32_t character;
        int width;
        text = decode(text, &character, &width);
        if (used + width > cells || x + used + width > COLS)
            break;
        if (width > 0 || used > 0)
            put(y, x + used, character, width);
        used += width;
    }
    return used;
}

int canvas_text(int y, int x, int cells, struct style style, const char *text)
{
    use_style(style);
    return draw(y, x, cells, text, text + strlen(text));
}

void canvas_fill(struct area area, struct style style)
{
    use_style(style);
    for (int y = area.top; y < area.top + area.height; y++)
        for (int x = area.left; x < area.left + area.width; x++)
            mvaddch(y, x, ' ');
}

void canvas_corners(struct area area, struct style style)
{
    int bottom = area.top + area.height - 1;
    int right = area.left + area.width - 1;
    canvas_text(area.top, area.left, 1, style, "┌");
    canvas_text(area.top, right, 1, style, "┐");
    canvas_text(bottom, area.left, 1, style, "└");
    canvas_text(bottom, right, 1, style, "┘");
}

/* A full cell is a background, since a font's full block may leave a seam. */
void canvas_bar(int y, int x, struct style style, int eighths)
{
    static const char *const BARS[EIGHTHS] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    if (eighths >= EIGHTHS)
        canvas_text(y, x, 1, (struct style){style.back, style.fore, style.marks}, " ");
    else
        canvas_text(y, x, 1, style, BARS[eighths > 0 ? eighths : 0]);
}

/* A line may end at a space or, in the scripts that have none, before any wide character. */
static const char *line_end(const char *text, int cells)
{
    const char *last_break = NULL;
    const char *end = text;
    for (int used = 0; *end;) {
        int32_t character;
        int width;
        const char *next = decode(end, &character, &width);
        if ((character == ' ' || width > 1) && end > text)
            last_break = end;
        used += width;
        if (used > cells && end > text)
            return last_break ? last_break : end;
        end = next;
    }
    return end;
}

int canvas_paragraph(struct area area, int skipped, struct style style, const char *text)
{
    use_style(style);
    int count = 0;
    for (; *text; count++) {
        const char *end = line_end(text, area.width);
        if (count >= skipped && count - skipped < area.height)
            draw(area.top + count - skipped, area.left, area.width, text, end);
        text = end + strspn(end, " ");
    }
    return count;
}
