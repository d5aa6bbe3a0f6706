/* Piskvork's and Gomocup's games: a header, then "x,y,milliseconds" a line, from 1 at the top
 * left. After the moves may come two names, a number, and "digit,League". */
#include <ctype.h>
#include <string.h>

#include "common/record/formats.h"
#include "common/record/notation.h"

static const char MARK[] = "Piskvorky";
static const char UNNAMED[] = "?";

enum { MAX_TRAILER_LINES = 4 };

static bool parse_header(const char *at, int *width, int *height)
{
    if (!notation_starts_with(at, MARK))
        return false;
    at += strlen(MARK);
    at += strspn(at, " \t");
    *width = notation_take_number(&at);
    if (*width <= 0 || tolower((unsigned char)*at++) != 'x')
        return false;
    *height = notation_take_number(&at);
    at += strspn(at, " \t");
    return *height >= 0 && (*at == '\0' || strchr(",;\n", *at));
}

bool psq_starts(const char *place)
{
    int width;
    int height;
    return parse_header(place, &width, &height);
}

static bool take_coordinate(const char **at, int *number)
{
    bool is_negative = **at == '-';
    *at += is_negative;
    *number = notation_take_number(at);
    *at += strspn(*at, " \t");
    if (*number < 0)
        return false;
    *number = is_negative ? -*number : *number;
    return true;
}

static bool take_comma(const char **at)
{
    if (**at != ',' && **at != ';')
        return false;
    *at += 1 + strspn(*at + 1, " \t");
    return true;
}

static bool parse_move(const char *line, int *x, int *y)
{
    return take_coordinate(&line, x) && take_comma(&line) && take_coordinate(&line, y) &&
           !line[strspn(line, DIGITS ",;.- \t")];
}

static bool take_line(struct source *source, struct buffer *line, const char **place)
{
    *place = source_take_line(source, line);
    if (*place && psq_starts(*place))
        source->cursor = *place;
    return *place && source->cursor != *place;
}

/* Where a list of moves stops by a slip and not by its end, more moves follow. */
static void check_trailer_line(struct builder *builder, const char *line, const char *first_line)
{
    int x;
    int y;
    if (!parse_move(line, &x, &y) || x < 1 || y < 1)
        return;
    builder->place = first_line;
    builder_fail(builder, "a move looks like 8,8,0, not \"%.*s\"", (int)strcspn(first_line, "\n"),
                 first_line);
}

static void read_name(struct builder *builder, int color, const char *line)
{
    struct buffer name = {0};
    source_add_text(builder->source, &name, line, strlen(line), NULL);
    if (strcmp(line, UNNAMED) != 0)
        builder_name(builder, color, buffer_text(&name));
    buffer_free(&name);
}

static bool parse_league(const char *line, enum rule *rule)
{
    return notation_take_number(&line) >= 0 && *line == ',' && notation_guess_rule(line, rule);
}

static bool is_number(const char *line)
{
    int number;
    return take_coordinate(&line, &number) && !*line;
}

static enum rule read_trailer(struct builder *builder)
{
    struct buffer lines[MAX_TRAILER_LINES + 1] = {{0}};
    enum rule rule = RULE_FREESTYLE;
    const char *first = NULL;
    int count = 0;
    for (const char *place; take_line(builder->source, &lines[count], &place);) {
        first = first ? first : place;
        check_trailer_line(builder, lines[count].bytes, first);
        parse_league(lines[count].bytes, &rule);
        if (count == MAX_TRAILER_LINES) {
            builder->source->cursor = place;
            break;
        }
        count++;
    }
    if (count > 2 && is_number(lines[2].bytes)) {
        read_name(builder, BLACK, lines[0].bytes);
        read_name(builder, WHITE, lines[1].bytes);
    }
    for (int i = 0; i <= MAX_TRAILER_LINES; i++)
        buffer_free(&lines[i]);
    return rule;
}

static void play_move(struct builder *builder, int x, int y)
{
    const struct game *game = &builder->record->game;
    const struct rules *rules = &game->board.rules;
    if (x >= 1 && x <= rules->width && y >= 1 && y <= rules->height)
        builder_act(builder, action_move(point_at(x - 1, rules->height - y)));
    else
        builder_fail(builder, "move %d: %d,%d is off the %dx%d board", game->ply + 1, x, y,
                     rules->width, rules->height);
}

/* Leaves the cursor after the last move. */
static void read_moves(struct builder *builder, bool plays)
{
    struct buffer line = {0};
    const char *end = builder->source->cursor;
    int x;
    int y;
    for (const char *at;
         take_line(builder->source, &line, &at) && parse_move(line.bytes, &x, &y);) {
        end = builder->source->cursor;
        builder->place = at;
        if (plays)
            play_move(builder, x, y);
    }
    builder->source->cursor = end;
    buffer_free(&line);
}

/* The rule comes last in the file, so the moves are passed over once and played afterwards. */
void psq_read(struct builder *builder)
{
    struct source *source = builder->source;
    const char *header = source->cursor;
    const char *moves = header + strcspn(header, "\n");
    int width = 0;
    int height = 0;
    parse_header(header, &width, &height);
    source->cursor = moves;
    read_moves(builder, false);
    struct rules rules = builder_rules(builder, read_trailer(builder), width, height);
    const char *end = source->cursor;

    builder->place = header;
    builder_begin(builder, &rules, OPENING_FREE);
    source->cursor = moves;
    read_moves(builder, true);
    source->cursor = end;
}

/* A name that would read as a move or a header is put between quotes. */
static void write_name(struct buffer *out, const char *name)
{
    int x;
    int y;
    const char *quote = parse_move(name, &x, &y) || psq_starts(name) ? "\"" : "";
    buffer_printf(out, "%s%s%s\r\n", quote, name[0] ? name : UNNAMED, quote);
}

void psq_write(struct buffer *out, const struct record *record)
{
    const struct game *game = &record->game;
    const struct rules *rules = &game->board.rules;
    buffer_printf(out, "%s %dx%d, 11:11, 0\r\n", MARK, rules->width, rules->height);
    struct points moves;
    struct problem ignored;
    record_moves(record, -1, &moves, &ignored);
    for (int i = 0; i < moves.count; i++)
        buffer_printf(out, "%d,%d,0\r\n", moves.items[i].x + 1, rules->height - moves.items[i].y);
    points_free(&moves);
    write_name(out, record->players[game->seats[BLACK]].name);
    write_name(out, record->players[game->seats[WHITE]].name);
    buffer_printf(out, "-1\r\n0,%s\r\n", RULE_TRAITS[rules->rule].record_name);
}
