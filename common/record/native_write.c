#include <ctype.h>
#include <string.h>

#include "common/record/notation.h"

enum { LINE_BYTES = 78, STONES_PER_WORD = 12 };

#define SPECIAL_IN_COMMENT "%`{}\n"
#define SPECIAL_IN_TAG SPECIAL_IN_COMMENT " ,"
#define SPECIAL_IN_LABEL SPECIAL_IN_TAG "()"

/* Words, wrapped into lines. */
struct page {
    struct buffer *out;
    size_t column;
    struct buffer word; /* the one being made */
    bool is_tree;       /* the format's second version */
};

static void end_line(struct page *page)
{
    if (page->column > 0)
        buffer_add(page->out, "\n");
    page->column = 0;
}

static void end_word(struct page *page)
{
    if (page->column + 1 + page->word.length > LINE_BYTES)
        end_line(page);
    buffer_printf(page->out, "%s%s", page->column > 0 ? " " : "", buffer_text(&page->word));
    page->column += (page->column > 0) + page->word.length;
    buffer_clear(&page->word);
}

__attribute__((format(printf, 2, 3))) static void put(struct page *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&page->word, format, arguments);
    va_end(arguments);
    end_word(page);
}

/* A review's comments are full of "50%", which can stay readable where it starts no escape. */
static void add_escaped(struct page *page, const char *text, size_t length, const char *special)
{
    for (size_t i = 0; i < length; i++) {
        bool is_plain = page->is_tree && text[i] == '%' && !isxdigit((unsigned char)text[i + 1]);
        if (strchr(special, text[i]) && !is_plain)
            buffer_printf(&page->word, "%%%02X", text[i]);
        else
            buffer_add_bytes(&page->word, &text[i], 1);
    }
}

static void put_text_tag(struct page *page, const char *key, const char *text)
{
    if (!*text)
        return;
    buffer_printf(&page->word, "%s=", key);
    add_escaped(page, text, strlen(text), SPECIAL_IN_TAG);
    end_word(page);
}

static void put_settings(struct page *page, const struct record *record)
{
    const struct rules *rules = &record->game.board.rules;
    put(page, NATIVE_MARK "%d", page->is_tree ? NATIVE_TREE_VERSION : NATIVE_VERSION);
    put(page, "rule=%s", RULE_NAMES[rules->rule]);
    if (rules->width == rules->height)
        put(page, "size=%d", rules->width);
    else
        put(page, "size=%dx%d", rules->width, rules->height);
    if (rules->k != DEFAULT_K)
        put(page, "k=%d", rules->k);
    if (rules->players != MIN_PLAYERS)
        put(page, "players=%d", rules->players);
    if (record->game.opening != OPENING_FREE)
        put(page, "opening=%s", OPENING_NAMES[record->game.opening]);
    if (record->clock.base_ms > 0) {
        buffer_add(&page->word, "clock=");
        time_control_write(&page->word, record->clock);
        end_word(page);
    }
    if (record->rated)
        put(page, "rated=yes");
    if (record->date[0])
        put(page, "date=%s", record->date);
    if (page->is_tree) {
        put_text_tag(page, "event", record->event);
        put_text_tag(page, "round", record->round);
    }
}

static void put_players(struct page *page, const struct record *record)
{
    const struct game *game = &record->game;
    bool has_symbols = false;
    for (int color = 1; color <= game->board.rules.players; color++) {
        const struct record_player *player = &record->players[game->seats[color]];
        has_symbols |= player->symbol[0] != '\0';
        put_text_tag(page, COLOR_WORDS[color], player->name);
    }
    if (!has_symbols)
        return;
    for (int color = 1; color <= game->board.rules.players; color++) {
        const char *symbol = record->players[game->seats[color]].symbol;
        buffer_add(&page->word, color == 1 ? "symbols=" : ",");
        add_escaped(page, symbol, strlen(symbol), SPECIAL_IN_TAG);
    }
    end_word(page);
}

static void put_result(struct page *page, const struct record *record)
{
    const struct outcome *outcome = &record->game.outcome;
    put(page, "result=%s", record_result_name(record));
    if (outcome->reason != END_NONE)
        put(page, "reason=%s", END_REASON_NAMES[outcome->reason]);
    if (outcome->foul != FOUL_NONE)
        put(page, "foul=%s", FOUL_NAMES[outcome->foul]);
}

static void put_setup_stones(struct page *page, const struct record *record, int color)
{
    for (int i = 0, stones = 0; i < record->game.setup_count; i++) {
        const struct past_action *stone = &record->game.actions[i];
        if (stone->color != color)
            continue;
        if (page->word.length == 0)
            buffer_printf(&page->word, "add-%s=", COLOR_WORDS[color]);
        else
            buffer_add(&page->word, ",");
        buffer_add(&page->word, point_name(stone->at).text);
        if (++stones % STONES_PER_WORD == 0)
            end_word(page);
    }
    if (page->word.length > 0)
        end_word(page);
}

static void put_comment(struct page *page, const char *text)
{
    buffer_add(&page->word, "{");
    for (;;) {
        size_t length = strcspn(text, page->is_tree ? " " : " \n");
        add_escaped(page, text, length, SPECIAL_IN_COMMENT);
        if (!text[length])
            break;
        end_word(page);
        text += length + strspn(text + length, " \n");
    }
    put(page, "}");
}

static void put_notes(struct page *page, const struct tree *tree, int node)
{
    if (*tree_comment(tree, node))
        put_comment(page, tree_comment(tree, node));
    for (const struct tree_mark *mark = tree_marks(tree, node); mark;
         mark = tree_next_mark(tree, mark)) {
        const char *label = tree_label(tree, mark);
        if (mark->shape != SHAPE_NONE)
            put(page, "%s=%s", SHAPE_WORDS[mark->shape], point_name(mark->at).text);
        if (!*label)
            continue;
        buffer_printf(&page->word, "label=%s:", point_name(mark->at).text);
        add_escaped(page, label, strlen(label), SPECIAL_IN_LABEL);
        end_word(page);
    }
    if (node == tree->start && node != TREE_ROOT)
        put(page, NATIVE_START);
}

/* Those among `out` who were still in at the node, in the order of their turns. */
static void put_dropouts(struct page *page, const struct tree *tree, int node, unsigned out)
{
    out &= ~(unsigned)tree->nodes[node].out;
    for (int i = 0; i < tree->players; i++) {
        int color = (tree->nodes[node].color + i) % tree->players + 1;
        if (out & tree_color_bit(color))
            put(page, "out=%s", COLOR_WORDS[color]);
    }
}

static void put_node(struct page *page, const struct tree *tree, int node)
{
    int parent = tree_parent(tree, node);
    struct action action = tree_action(tree, node);
    if (tree_starts_variation(tree, node))
        buffer_add(&page->word, "(");
    put_dropouts(page, tree, parent, tree->nodes[node].out);
    if (tree->players == 2 && action.color && action.color != tree_turn(tree, parent, 0))
        put(page, "turn=%s", COLOR_WORDS[action.color]);
    notation_write_action(&page->word, &action);
    end_word(page);
    put_notes(page, tree, node);
}

static void close_variation(struct page *page)
{
    if (page->column >= LINE_BYTES)
        end_line(page);
    buffer_add(page->out, ")");
    page->column++;
}

/* What is written after a node and its alternatives: its child, or else whatever follows the
 * variations that end here. */
static int go_on(struct page *page, const struct tree *tree, int node)
{
    while (tree_child(tree, node) == NO_NODE) {
        int start = tree_variation_start(tree, node);
        if (start == NO_NODE)
            return NO_NODE;
        close_variation(page);
        if (tree_next_sibling(tree, start) != NO_NODE)
            return tree_next_sibling(tree, start);
        if (tree_parent(tree, start) == tree->end)
            return NO_NODE;
        node = tree_child(tree, tree_parent(tree, start));
    }
    if (node == tree->end)
        put(page, NATIVE_END);
    return tree_child(tree, node);
}

static void put_tree(struct page *page, const struct record *record)
{
    const struct tree *tree = &record->tree;
    put_notes(page, tree, TREE_ROOT);
    for (int node = go_on(page, tree, TREE_ROOT); node != NO_NODE;) {
        put_node(page, tree, node);
        int other = tree_starts_variation(tree, node) ? NO_NODE : tree_next_sibling(tree, node);
        node = other != NO_NODE ? other : go_on(page, tree, node);
    }
    unsigned out = 0;
    for (int color = 1; tree->players > 2 && color <= tree->players; color++)
        out |= record->game.out[record->game.seats[color]] ? tree_color_bit(color) : 0;
    put_dropouts(page, tree, tree_line_end(tree, TREE_ROOT), out);
}

bool record_needs_tree_text(const struct record *record)
{
    struct tree_contents contents = tree_contents(&record->tree);
    return contents.has_variations || contents.has_marks || record->tree.start != TREE_ROOT;
}

void record_write_text(struct buffer *out, const struct record *record)
{
    struct page page = {.out = out, .is_tree = record_needs_tree_text(record)};
    put_settings(&page, record);
    end_line(&page);
    put_players(&page, record);
    put_result(&page, record);
    end_line(&page);
    put_setup_stones(&page, record, BLACK);
    put_setup_stones(&page, record, WHITE);
    if (record->game.setup_turn)
        put(&page, "turn=%s", COLOR_WORDS[record->game.setup_turn]);
    end_line(&page);
    put_tree(&page, record);
    end_line(&page);
    buffer_free(&page.word);
}
