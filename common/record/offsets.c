/* Gomocup's openings: one a line, as "dx,dy, dx,dy" from the centre, with y downwards. */
#include <string.h>

#include "common/record/formats.h"
#include "common/record/notation.h"

static bool is_at_end(const char *at)
{
    return !*at || *at == '\n' || *at == '#';
}

static bool take_offset(const char **at, int *dx, int *dy)
{
    return notation_take_integer(at, dx) && notation_take_comma(at) &&
           notation_take_integer(at, dy) && (notation_take_comma(at) || is_at_end(*at));
}

/* Past lines without a number, such as a heading or a rule. */
bool offsets_seek_next(struct source *source)
{
    for (;;) {
        source->cursor += strspn(source->cursor, BLANKS);
        if (!*source->cursor || !is_at_end(source->cursor + strcspn(source->cursor, DIGITS "#\n")))
            return *source->cursor;
        source->cursor += strcspn(source->cursor, "\n");
    }
}

/* Three numbers anywhere will do, so that a line with a slip at its start does not pass for a
 * title. */
static bool has_offsets(const char *line)
{
    int dx;
    int dy;
    for (const char *start = line; !is_at_end(start); start += strcspn(start, ",;#\n")) {
        notation_take_comma(&start);
        const char *at = start;
        if (take_offset(&at, &dx, &dy) &&
            (is_at_end(at) ? start == line : notation_take_integer(&at, &dx)))
            return true;
    }
    return false;
}

bool offsets_seek_first(struct source *source)
{
    while (offsets_seek_next(source) && !has_offsets(source->cursor))
        source->cursor += strcspn(source->cursor, "\n");
    return *source->cursor;
}

static void play_offset(struct builder *builder, const struct rules *rules, int dx, int dy)
{
    int x = rules->width / 2 + dx;
    int row = rules->height / 2 + dy;
    if (x >= 0 && x < rules->width && row >= 0 && row < rules->height)
        builder_act(builder, action_move(point_at(x, rules->height - 1 - row)));
    else
        builder_fail(builder,
                     "move %d: %d,%d from the centre is off the %dx%d board; if it was larger, "
                     "give --size",
                     builder_next_move(builder), dx, dy, rules->width, rules->height);
}

void offsets_read(struct builder *builder)
{
    const char *at = builder->source->cursor;
    builder->source->cursor += strcspn(at, "\n");
    struct rules rules = builder_rules(builder, RULE_FREESTYLE, 0, 0);
    builder_begin(builder, &rules, OPENING_FREE);
    while (!is_at_end(at) && !builder_is_stopped(builder)) {
        const char *start = at;
        int dx;
        int dy;
        if (take_offset(&at, &dx, &dy))
            play_offset(builder, &rules, dx, dy);
        else
            builder_fail(builder, "move %d: an offset looks like 2,-1, not \"%.*s\"",
                         builder_next_move(builder), (int)strcspn(start, " \n"), start);
    }
    /* Other programs list a game's points like this, from a corner. */
    if (builder->cursor.moves == 1 && !builder_is_stopped(builder))
        builder_note(builder, "a pair of numbers is read as a Gomocup opening, from the centre");
}
