#include "client/record/record_board.h"

#include <string.h>

static const char *const USUAL_SYMBOLS[MAX_PLAYERS + 1] = {".", "X", "O", "#", "@",
                                                           "%", "&", "+", "$"};

/* The players' own symbols are used only if they tell all the colours apart. */
static void choose_symbols(const struct record *record, bool ascii, const char **symbols)
{
    const struct game *game = &record->game;
    bool usable = true;
    symbols[NO_STONE] = USUAL_SYMBOLS[NO_STONE];
    for (int color = 1; color <= game->board.rules.players; color++) {
        symbols[color] = record->players[game->seats[color]].symbol;
        usable &= symbols[color][0] && !(ascii && symbols[color][1]);
        for (int other = 1; other < color; other++)
            usable &= strcmp(symbols[other], symbols[color]) != 0;
    }
    if (!usable)
        memcpy(symbols, USUAL_SYMBOLS, sizeof USUAL_SYMBOLS);
}

static struct point last_move(const struct record *record)
{
    for (int i = record->game.action_count - 1; i >= record->setup_count; i--)
        if (action_is_move(&record->game.actions[i]))
            return record->game.actions[i].at;
    return point_pass();
}

static const char *marks_around(struct point at, struct run line, struct point last)
{
    for (int i = 0; i < line.length; i++)
        if (point_equal(at, point_step(line.start, line.direction, i)))
            return "[]";
    return point_equal(at, last) ? "()" : "  ";
}

static void end_row(struct buffer *out)
{
    while (out->bytes[out->length - 1] == ' ')
        out->length--;
    buffer_add(out, "\n");
}

void record_board_draw(struct buffer *out, const struct record *record, bool ascii)
{
    const struct game *game = &record->game;
    const struct rules *rules = &game->board.rules;
    const char *symbols[MAX_PLAYERS + 1] = {0};
    choose_symbols(record, ascii, symbols);
    for (int color = 1; color <= rules->players; color++) {
        const char *name = record->players[game->seats[color]].name;
        buffer_printf(out, "%s %s%s%s\n", symbols[color], record_color_name(color),
                      *name ? ": " : "", name);
    }
    struct point last = last_move(record);
    for (int y = rules->height - 1; y >= 0; y--) {
        buffer_printf(out, "%3d ", y + 1);
        for (int x = 0; x < rules->width; x++) {
            const char *marks = marks_around(point_at(x, y), game->outcome.line, last);
            buffer_printf(out, "%c%s%c", marks[0], symbols[board_get(&game->board, point_at(x, y))],
                          marks[1]);
        }
        end_row(out);
    }
    buffer_add(out, "    ");
    for (int x = 0; x < rules->width; x++)
        buffer_printf(out, " %-2s", point_column_name(x).text);
    end_row(out);
}
