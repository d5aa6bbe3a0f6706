/* RenLib's two binary files, both for 15x15: a library, and a single position. */
#include <string.h>

#include "common/record/formats.h"

static const char MARK[] = "\xffRenLib\xff";

enum { SIDE = 15, HEADER_BYTES = 20, COLUMN_BITS = 4, TITLE_END = 0x08, POSITION_PASS = 0xf0 };

enum {
    HAS_SIBLING = 0x80,
    IS_LEAF = 0x40,
    HAS_OLD_COMMENT = 0x20,
    IS_MARKED = 0x10,
    HAS_COMMENT = 0x08,
    IS_START = 0x04,
    IS_NO_MOVE = 0x02,
    HAS_MORE_FLAGS = 0x01,
    HAS_LABEL = 0x01, /* in the second byte of those */
};

struct library {
    struct builder *builder;
    const uint8_t *at;
    const uint8_t *end;
    struct buffer comment; /* these two: of the node that is being read */
    struct buffer label;
};

static void begin(struct builder *builder)
{
    struct rules rules = builder_rules(builder, RULE_FREESTYLE, SIDE, SIDE);
    builder->place = NULL;
    builder_begin(builder, &rules, OPENING_FREE);
}

bool renlib_starts(const char *bytes, size_t length)
{
    return length >= strlen(MARK) && memcmp(bytes, MARK, strlen(MARK)) == 0;
}

/* NULL at the end of the file. */
static const uint8_t *take_pair(struct library *library)
{
    if (library->end - library->at < 2)
        return NULL;
    library->at += 2;
    return library->at - 2;
}

static void take_text(struct library *library, struct buffer *text)
{
    struct builder *builder = library->builder;
    const char *start = (const char *)library->at;
    size_t length = strnlen(start, (size_t)(library->end - library->at));
    const uint8_t *pair;
    do
        pair = take_pair(library);
    while (pair && pair[0] && pair[1]);
    if (start + length == (const char *)library->end) {
        builder_note(builder, "the library is cut short, within a comment or a label");
        library->at = library->end;
    }
    source_add_text(builder->source, text, start, length, builder->options->encoding);
    for (size_t i = 0; i < text->length; i++)
        if (text->bytes[i] == TITLE_END)
            text->bytes[i] = '\n';
}

static void take_texts(struct library *library, int flags)
{
    const uint8_t *more = flags & HAS_MORE_FLAGS ? take_pair(library) : NULL;
    buffer_clear(&library->comment);
    buffer_clear(&library->label);
    if (flags & (HAS_COMMENT | HAS_OLD_COMMENT))
        take_text(library, &library->comment);
    if (more && more[1] & HAS_LABEL)
        take_text(library, &library->label);
}

static struct point point_of(int byte)
{
    int column = byte & ((1 << COLUMN_BITS) - 1);
    return byte ? point_at(column - 1, SIDE - 1 - (byte >> COLUMN_BITS)) : point_pass();
}

/* A move's label and mark are shown on its point in the position before it. */
static void add_node(struct library *library, struct point at, int flags, bool is_move)
{
    struct builder *builder = library->builder;
    const char *label = library->label.length > 0 ? library->label.bytes : NULL;
    bool is_stone = is_move && !point_is_pass(at);
    if (is_stone && (label || flags & IS_MARKED))
        builder_mark(builder, at, flags & IS_MARKED ? SHAPE_CIRCLE : SHAPE_NONE, label);
    if (is_stone && (at.x < 0 || at.y < 0))
        builder_fail(builder, "move %d is off the board", builder_next_move(builder));
    if (is_move)
        builder_act(builder, action_move(at));
    if (label && !is_stone)
        builder_comment(builder, label);
    if (library->comment.length > 0)
        builder_comment(builder, library->comment.bytes);
    if (flags & IS_START)
        builder_set_start(builder);
}

static void read_nodes(struct library *library)
{
    struct builder *builder = library->builder;
    const uint8_t *first = library->at;
    for (const uint8_t *node; !builder->is_refused && (node = take_pair(library));) {
        int flags = node[1];
        bool is_root = node == first && node[0] == 0;
        take_texts(library, flags);
        if (flags & HAS_SIBLING)
            builder_save(builder);
        add_node(library, point_of(node[0]), flags, !is_root && !(flags & IS_NO_MOVE));
        if (!(flags & IS_LEAF))
            continue;
        if (!builder_restore(builder))
            return;
        builder_branch(builder);
    }
}

void renlib_read(struct builder *builder, const char *bytes, size_t length)
{
    const uint8_t *start = (const uint8_t *)bytes;
    begin(builder);
    builder->is_library = true;
    if (length < HEADER_BYTES) {
        builder_fail(builder, "the library is cut short, within its header");
        return;
    }
    struct library library = {builder, start + HEADER_BYTES, .end = start + length};
    read_nodes(&library);
    if (!builder->is_refused && library.end - library.at > 2)
        builder_note(builder, "%td bytes after the library's last move are left out",
                     library.end - library.at);
    buffer_free(&library.comment);
    buffer_free(&library.label);
}

/* One point may be played twice, by a slip. Text repeats more than that. */
bool binary_pos_fits(const char *bytes, size_t length)
{
    const uint8_t *moves = (const uint8_t *)bytes;
    bool is_taken[SIDE * SIDE] = {false};
    int repeats = 0;
    if (length == 0 || moves[0] != length - 1)
        return false;
    for (size_t i = 1; i < length; i++) {
        if (moves[i] == POSITION_PASS)
            continue;
        if (moves[i] >= SIDE * SIDE || (is_taken[moves[i]] && ++repeats > 1))
            return false;
        is_taken[moves[i]] = true;
    }
    return true;
}

void binary_pos_read(struct builder *builder, const char *bytes, size_t length)
{
    begin(builder);
    for (size_t i = 1; i < length; i++) {
        int move = (uint8_t)bytes[i];
        builder_act(builder, action_move(move == POSITION_PASS
                                             ? point_pass()
                                             : point_at(move % SIDE, SIDE - 1 - move / SIDE)));
    }
}
