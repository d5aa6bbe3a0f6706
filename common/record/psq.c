/* Piskvork's and Gomocup's games: a header, then "x,y,milliseconds" a line, from 1 at the top
 * left. After the moves may come two names, a number, and "result,League".
 *
 * The header is "Piskvorky 15x15, 0:11, 0": what kind of player each name is, and which began. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/record/formats.h"
#include "common/record/notation.h"

static const char MARK[] = "Piskvorky";
static const char UNNAMED[] = "?";
static const char PERSON_PREFIX[] = "homo-";

enum { MAX_TRAILER_LINES = 4, KIND_PERSON = 0, KIND_PROGRAM = 11 };

struct trailer {
    enum rule rule;
    const char *slip; /* the line at which the moves stop, if more of them follow it */
};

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

static bool parse_move(const char *line, int *x, int *y)
{
    return notation_take_integer(&line, x) && notation_take_comma(&line) &&
           notation_take_integer(&line, y) && !line[strspn(line, DIGITS ",;.- \t")];
}

static bool take_line(struct source *source, struct buffer *line, const char **place)
{
    *place = source_take_line(source, line);
    if (*place && psq_starts(*place))
        source->cursor = *place;
    return *place && source->cursor != *place;
}

static bool is_move_on_a_board(const char *line)
{
    int x;
    int y;
    return parse_move(line, &x, &y) && x >= 1 && y >= 1;
}

static void read_name(struct builder *builder, int color, int kind, const char *line)
{
    if (strcmp(line, UNNAMED) == 0)
        return;
    if (kind == KIND_PERSON && notation_starts_with(line, PERSON_PREFIX))
        line += strlen(PERSON_PREFIX);
    struct buffer name = {0};
    source_add_text(builder->source, &name, line, strlen(line), NULL);
    builder_name(builder, color, buffer_text(&name));
    buffer_free(&name);
}

static void read_names(struct builder *builder, const char *header, const struct buffer *lines)
{
    int kinds[2] = {KIND_PROGRAM, KIND_PROGRAM};
    int beginner = 0;
    const char *at = header + strcspn(header, ",;\n");
    if (notation_take_comma(&at) && notation_take_integer(&at, &kinds[0]) && *at == ':') {
        at++;
        if (notation_take_integer(&at, &kinds[1]) && notation_take_comma(&at))
            notation_take_integer(&at, &beginner);
    }
    read_name(builder, beginner == 1 ? WHITE : BLACK, kinds[0], lines[0].bytes);
    read_name(builder, beginner == 1 ? BLACK : WHITE, kinds[1], lines[1].bytes);
}

static bool parse_league(const char *line, enum rule *rule)
{
    return notation_take_number(&line) >= 0 && *line == ',' && notation_guess_rule(line, rule);
}

static bool is_number(const char *line)
{
    int number;
    return notation_take_integer(&line, &number) && !*line;
}

static struct trailer read_trailer(struct builder *builder, const char *header)
{
    struct buffer lines[MAX_TRAILER_LINES + 1] = {{0}};
    struct trailer trailer = {RULE_FREESTYLE, NULL};
    const char *first = NULL;
    int count = 0;
    for (const char *place; take_line(builder->source, &lines[count], &place);) {
        first = first ? first : place;
        if (is_move_on_a_board(lines[count].bytes))
            trailer.slip = first;
        parse_league(lines[count].bytes, &trailer.rule);
        if (count == MAX_TRAILER_LINES) {
            builder->source->cursor = place;
            break;
        }
        count++;
    }
    if (count > 2 && is_number(lines[2].bytes))
        read_names(builder, header, lines);
    for (int i = 0; i <= MAX_TRAILER_LINES; i++)
        buffer_free(&lines[i]);
    return trailer;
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
    struct trailer trailer = read_trailer(builder, header);
    struct rules rules = builder_rules(builder, trailer.rule, width, height);
    const char *end = source->cursor;

    builder->place = header;
    builder_begin(builder, &rules, OPENING_FREE);
    source->cursor = moves;
    read_moves(builder, true);
    source->cursor = end;
    builder->place = trailer.slip;
    if (trailer.slip)
        builder_fail(builder, "a move looks like 8,8,0, not \"%.*s\"",
                     (int)strcspn(trailer.slip, "\n"), trailer.slip);
}

/* Piskvork takes a program's name for the path of an engine. */
static int kind_of(const char *name)
{
    const char *ending = strrchr(name, '.');
    bool is_program =
        ending && (strcasecmp(ending, ".exe") == 0 || strcasecmp(ending, ".zip") == 0);
    return is_program && !psq_starts(name) ? KIND_PROGRAM : KIND_PERSON;
}

static void write_name(struct buffer *out, const char *name)
{
    bool is_person = name[0] && kind_of(name) == KIND_PERSON;
    buffer_printf(out, "%s%s\r\n", is_person ? PERSON_PREFIX : "", name[0] ? name : UNNAMED);
}

/* The result is the winner's colour, and 0 if there is none. */
void psq_write(struct buffer *out, const struct record *record)
{
    const struct game *game = &record->game;
    const struct rules *rules = &game->board.rules;
    const char *black = record->players[game->seats[BLACK]].name;
    const char *white = record->players[game->seats[WHITE]].name;
    buffer_printf(out, "%s %dx%d, %d:%d, 0\r\n", MARK, rules->width, rules->height, kind_of(black),
                  kind_of(white));
    struct points moves;
    struct problem ignored;
    record_moves(record, -1, &moves, &ignored);
    for (int i = 0; i < moves.count; i++)
        buffer_printf(out, "%d,%d,0\r\n", moves.items[i].x + 1, rules->height - moves.items[i].y);
    points_free(&moves);
    write_name(out, black);
    write_name(out, white);
    buffer_printf(out, "-1\r\n%d,%s\r\n", game_color_of(game, game->outcome.winner),
                  RULE_TRAITS[rules->rule].record_name);
}
