#include "common/render/ascii_board.h"

#include <ctype.h>
#include <string.h>

#include "common/text/text.h"

enum letters { LETTERS_ABOVE, LETTERS_BELOW, CAPITALS_STACKED_ABOVE };

static const struct style {
    enum letters letters;
    int digits; /* the least width of a row's number */
    int margin; /* between that and the first bracket */
    int pitch;  /* the least distance between two columns */
    const char *win_brackets;
} STYLES[] = {
    [ASCII_BOARD_SERVER] = {LETTERS_ABOVE, 2, 0, 2, NULL},
    [ASCII_BOARD_PLAIN] = {CAPITALS_STACKED_ABOVE, 2, 1, 2, "=="},
    [ASCII_BOARD_RECORD] = {LETTERS_BELOW, 3, 1, 3, "[]"},
};

/* A style, fitted to one board. Positions count cells from the start of the line. */
struct layout {
    const struct style *style;
    int columns;
    int letter_count; /* in the longest column name */
    int digits;
    int pitch;
    int first_position;
};

/* A line that is being written. Spaces are added only when something follows them. */
struct pen {
    struct buffer *out;
    int position;
};

static struct layout fit(const struct style *style, const struct rules *rules)
{
    int letter_count = (int)strlen(point_column_name(rules->width - 1).text);
    int extra = style->letters == LETTERS_ABOVE ? letter_count - 1 : 0;
    int digits = rules->height < 100 ? style->digits : 3;
    return (struct layout){
        .style = style,
        .columns = rules->width,
        .letter_count = letter_count,
        .digits = digits,
        .pitch = style->pitch + extra,
        .first_position = digits + style->margin + 1 + extra,
    };
}

static int position_of(const struct layout *layout, int x)
{
    return layout->first_position + x * layout->pitch;
}

static void advance(struct pen *pen, int position, int cells)
{
    for (; pen->position < position; pen->position++)
        buffer_add(pen->out, " ");
    pen->position += cells;
}

static void put_char(struct pen *pen, int position, char character)
{
    advance(pen, position, 1);
    buffer_add_bytes(pen->out, &character, 1);
}

static void write_letters(struct buffer *out, const struct layout *layout)
{
    struct pen pen = {out, 0};
    for (int x = 0; x < layout->columns; x++) {
        struct point_name name = point_column_name(x);
        int length = (int)strlen(name.text);
        int overhang = layout->style->letters == LETTERS_ABOVE ? length - 1 : 0;
        advance(&pen, position_of(layout, x) - overhang, length);
        buffer_add(out, name.text);
    }
    buffer_add(out, "\n");
}

/* Past column Z, a name takes two lines. */
static void write_stacked_capitals(struct buffer *out, const struct layout *layout)
{
    for (int from_end = layout->letter_count; from_end > 0; from_end--) {
        struct pen pen = {out, 0};
        for (int x = 0; x < layout->columns; x++) {
            struct point_name name = point_column_name(x);
            int letter = (int)strlen(name.text) - from_end;
            if (letter >= 0)
                put_char(&pen, position_of(layout, x), (char)toupper(name.text[letter]));
        }
        buffer_add(out, "\n");
    }
}

static const char *brackets_of(const struct style *style, struct ascii_point point)
{
    if (point.is_in_winning_line && style->win_brackets)
        return style->win_brackets;
    return point.is_last_move ? "()" : NULL;
}

static void write_row(struct buffer *out, const struct layout *layout, int y,
                      ascii_point_getter *get_point, const void *context)
{
    buffer_printf(out, "%*d", layout->digits, y + 1);
    struct pen pen = {out, layout->digits};
    const char *unclosed = NULL;
    for (int x = 0; x < layout->columns; x++) {
        struct ascii_point point = get_point(context, point_at(x, y));
        const char *brackets = brackets_of(layout->style, point);
        int cells = point.glyph && layout->pitch > 2 && text_width_cells(point.glyph) == 2 ? 2 : 1;
        int position = position_of(layout, x) - (cells - 1);
        /* Where two neighbours share one gap, the opening bracket gets it. */
        if (unclosed && !(brackets && pen.position == position - 1))
            put_char(&pen, pen.position, unclosed[1]);
        if (brackets)
            put_char(&pen, position - 1, brackets[0]);
        advance(&pen, position, cells);
        buffer_add(out, point.glyph ? point.glyph : ".");
        unclosed = brackets;
    }
    if (unclosed)
        put_char(&pen, pen.position, unclosed[1]);
    buffer_add(out, "\n");
}

void ascii_board_write(struct buffer *out, const struct rules *rules, enum ascii_board_style style,
                       ascii_point_getter *get_point, const void *context)
{
    struct layout layout = fit(&STYLES[style], rules);
    if (layout.style->letters == LETTERS_ABOVE)
        write_letters(out, &layout);
    if (layout.style->letters == CAPITALS_STACKED_ABOVE)
        write_stacked_capitals(out, &layout);
    for (int y = rules->height - 1; y >= 0; y--)
        write_row(out, &layout, y, get_point, context);
    if (layout.style->letters == LETTERS_BELOW)
        write_letters(out, &layout);
}
