/* Links that carry their moves, as gomocalc, PlayOK and renju-note share them. None is fetched. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/record/formats.h"
#include "common/record/move_list.h"
#include "common/record/notation.h"

#define LINK_ENDS BLANKS "\"'<>)]`"

/* Leaves the cursor past the link. The caller frees what is returned. */
static char *take_rest(struct builder *builder, const char *mark)
{
    const char *start = builder->source->cursor + strlen(mark);
    size_t length = strcspn(start, LINK_ENDS);
    builder->source->cursor = start + length;
    return notation_unescape(start, length);
}

/* A fault's line is the link's, wherever its text has been copied to. */
static void play(struct builder *builder, enum rule rule, const char *moves, size_t length)
{
    struct rules rules = builder_rules(builder, rule, 0, 0);
    struct move_list list = move_list_begin(builder, &rules, moves, moves + length);
    list.is_copy = true;
    move_list_add(&list, moves, moves + length);
}

bool gomocalc_starts(const char *place)
{
    struct point at;
    return place[0] == '#' && place[1] == '/' && point_scan(place + 2, &at);
}

void gomocalc_read(struct builder *builder)
{
    char *moves = take_rest(builder, "#/");
    play(builder, RULE_FREESTYLE, moves, strcspn(moves, "?&/"));
    free(moves);
}

bool playok_link_starts(const char *place)
{
    return (*place == '?' || *place == '&') && notation_starts_with(place + 1, "g=gm");
}

void playok_link_read(struct builder *builder)
{
    char *moves = take_rest(builder, "?g=gm");
    if (isdigit((unsigned char)*moves))
        builder_fail(builder, "this PlayOK link holds only the game's id, and fiveline fetches "
                              "nothing; open it in a browser, and save the game as text");
    for (char *plus = moves; (plus = strchr(plus, '+'));)
        *plus = ' ';
    play(builder, RULE_STANDARD, moves, strcspn(moves, "#&"));
    free(moves);
}

bool renju_note_starts(const char *place)
{
    return place[0] == '#' && place[1] && strchr("gbwc", place[1]) &&
           (place[2] == ':' || notation_starts_with(place + 2, "%3A"));
}

/* It runs to the next comma, and is empty if the link lacks it. */
static const char *field(const char *fields, char key)
{
    for (const char *at = fields; *at; at++)
        if (at[0] == key && at[1] == ':' && (at == fields || at[-1] == ','))
            return at + 2;
    return "";
}

static void add_stones(struct builder *builder, const char *stones, int color)
{
    struct point at;
    for (const char *rest; (rest = point_scan(stones, &at)); stones = rest)
        builder_set_stone(builder, at, color);
    if (*stones && *stones != ',')
        builder_fail(builder, "in the diagram, a stone looks like H8, not \"%.20s\"", stones);
}

static void open_at_move(struct tree *tree, int move)
{
    int node = TREE_ROOT;
    for (; move > 0 && tree_child(tree, node) != NO_NODE; move--)
        node = tree_child(tree, node);
    if (tree_child(tree, node) != NO_NODE)
        tree->start = node;
}

void renju_note_read(struct builder *builder)
{
    char *fields = take_rest(builder, "#");
    const char *moves = field(fields, 'g');
    const char *end = moves + strcspn(moves, ",");
    const char *shown = field(fields, 'c');
    struct rules rules = builder_rules(builder, RULE_RENJU, 0, 0);
    struct move_list list = move_list_begin(builder, &rules, moves, end);
    list.is_copy = true;
    add_stones(builder, field(fields, 'b'), BLACK);
    add_stones(builder, field(fields, 'w'), WHITE);
    if (end > moves)
        builder->turn = BLACK;
    move_list_add(&list, moves, end);
    if (!builder_is_stopped(builder))
        open_at_move(&builder->record->tree, notation_take_number(&shown));
    free(fields);
}
