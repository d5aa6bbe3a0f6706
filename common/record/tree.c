#include "common/record/tree.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/record/notation.h"

enum { FIRST_CAPACITY = 64 };

static void *make_room(void *items, int count, int *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = count < FIRST_CAPACITY ? FIRST_CAPACITY : 2 * count;
    return memory_resize(items, (size_t)*capacity, size);
}

static int new_node(struct tree *tree, int parent, int color)
{
    tree->nodes =
        make_room(tree->nodes, tree->node_count, &tree->node_capacity, sizeof *tree->nodes);
    int node = tree->node_count++;
    tree->nodes[node] = (struct tree_node){parent, NO_NODE, NO_NODE, node, .color = (uint8_t)color};
    return node;
}

void tree_init(struct tree *tree, const struct game *game)
{
    *tree = (struct tree){.players = game->board.rules.players, .end = NO_NODE};
    buffer_add_bytes(&tree->texts, "", 1);
    int node = new_node(tree, NO_NODE, game->setup_turn == WHITE ? BLACK : NO_STONE);
    for (int i = game->setup_count; i < game->action_count; i++) {
        struct action action = game_action(game, i);
        node = tree_add(tree, node, &action);
    }
}

void tree_copy(struct tree *copy, const struct tree *tree)
{
    *copy = *tree;
    copy->nodes = memory_copy(tree->nodes, (size_t)tree->node_count, sizeof *tree->nodes);
    copy->node_capacity = tree->node_count;
    copy->marks = memory_copy(tree->marks, (size_t)tree->mark_count, sizeof *tree->marks);
    copy->mark_capacity = tree->mark_count;
    copy->texts = (struct buffer){0};
    buffer_add_bytes(&copy->texts, tree->texts.bytes, tree->texts.length);
}

void tree_free(struct tree *tree)
{
    free(tree->nodes);
    free(tree->marks);
    buffer_free(&tree->texts);
    *tree = (struct tree){0};
}

int tree_previous_sibling(const struct tree *tree, int node)
{
    int previous = tree->nodes[node].previous;
    return tree_next_sibling(tree, previous) == node ? previous : NO_NODE;
}

int tree_variation_start(const struct tree *tree, int node)
{
    while (node != NO_NODE && !tree_starts_variation(tree, node))
        node = tree_parent(tree, node);
    return node;
}

int tree_line_end(const struct tree *tree, int node)
{
    while (tree_child(tree, node) != NO_NODE && node != tree->end)
        node = tree_child(tree, node);
    return node;
}

int tree_next(const struct tree *tree, int node)
{
    if (tree_child(tree, node) != NO_NODE)
        return tree_child(tree, node);
    while (node != TREE_ROOT && tree_next_sibling(tree, node) == NO_NODE)
        node = tree_parent(tree, node);
    return tree_next_sibling(tree, node);
}

static bool is_same_action(const struct action *a, const struct action *b)
{
    if (a->kind != b->kind)
        return false;
    if (action_is_move(a))
        return point_equal(a->at, b->at) && (!b->color || a->color == b->color);
    if (a->kind == ACTION_SWAP)
        return a->choice == b->choice;
    return a->count == b->count &&
           (a->kind == ACTION_COUNT ||
            memcmp(a->offers, b->offers, (size_t)a->count * sizeof *a->offers) == 0);
}

int tree_find(const struct tree *tree, int node, const struct action *action)
{
    int child = tree_child(tree, node);
    for (; child != NO_NODE; child = tree_next_sibling(tree, child)) {
        struct action known = tree_action(tree, child);
        if (is_same_action(&known, action))
            break;
    }
    return child;
}

int tree_depth(const struct tree *tree, int node)
{
    int depth = 0;
    for (; node != TREE_ROOT; node = tree_parent(tree, node))
        depth++;
    return depth;
}

struct action tree_action(const struct tree *tree, int node)
{
    const struct tree_node *stored = &tree->nodes[node];
    struct action action = {stored->kind, .at = stored->at};
    if (action_is_move(&action))
        action.color = stored->color;
    else if (action.kind == ACTION_SWAP)
        action.choice = stored->number;
    else
        action.count = stored->number;
    if (action.kind == ACTION_OFFER)
        memcpy(action.offers, tree->texts.bytes + stored->offers, sizeof action.offers);
    return action;
}

int tree_turn(const struct tree *tree, int node, unsigned out)
{
    int color = tree->nodes[node].color % tree->players + 1;
    out |= tree->nodes[node].out;
    for (int skipped = 1; skipped < tree->players && out & tree_color_bit(color); skipped++)
        color = color % tree->players + 1;
    return color;
}

static void set_move(struct tree *tree, struct tree_node *node, const struct action *move)
{
    int color = move->color ? move->color : tree_turn(tree, node->parent, 0);
    for (int skipped = node->color % tree->players + 1; tree->players > 2 && skipped != color;
         skipped = skipped % tree->players + 1)
        node->out |= (uint8_t)tree_color_bit(skipped);
    node->color = (uint8_t)color;
    node->at = move->at;
}

static uint32_t store(struct tree *tree, const void *bytes, size_t length)
{
    uint32_t place = (uint32_t)tree->texts.length;
    buffer_add_bytes(&tree->texts, bytes, length);
    return place;
}

static void link_last(struct tree *tree, int node)
{
    struct tree_node *parent = &tree->nodes[tree_parent(tree, node)];
    if (parent->child == NO_NODE) {
        parent->child = node;
        return;
    }
    struct tree_node *first = &tree->nodes[parent->child];
    tree->nodes[node].previous = first->previous;
    tree->nodes[first->previous].next = node;
    first->previous = node;
}

int tree_add(struct tree *tree, int parent, const struct action *action)
{
    int node = new_node(tree, parent, tree->nodes[parent].color);
    struct tree_node *added = &tree->nodes[node];
    added->kind = (uint8_t)action->kind;
    added->out = tree->nodes[parent].out;
    if (action_is_move(action))
        set_move(tree, added, action);
    else
        added->number =
            (uint8_t)(action->kind == ACTION_SWAP ? (int)action->choice : action->count);
    if (action->kind == ACTION_OFFER)
        added->offers = store(tree, action->offers, sizeof action->offers);
    link_last(tree, node);
    return node;
}

static void unlink_node(struct tree *tree, int node)
{
    const struct tree_node *gone = &tree->nodes[node];
    struct tree_node *parent = &tree->nodes[gone->parent];
    tree->nodes[gone->next == NO_NODE ? parent->child : gone->next].previous = gone->previous;
    if (parent->child == node)
        parent->child = gone->next;
    else
        tree->nodes[gone->previous].next = gone->next;
}

void tree_promote(struct tree *tree, int node)
{
    if (tree_parent(tree, node) == tree->end)
        tree->end = NO_NODE;
    if (!tree_starts_variation(tree, node))
        return;
    unlink_node(tree, node);
    struct tree_node *parent = &tree->nodes[tree_parent(tree, node)];
    struct tree_node *first = &tree->nodes[parent->child];
    tree->nodes[node].next = parent->child;
    tree->nodes[node].previous = first->previous;
    first->previous = node;
    parent->child = node;
}

void tree_make_main(struct tree *tree, int node)
{
    for (; node != TREE_ROOT; node = tree_parent(tree, node))
        tree_promote(tree, node);
}

void tree_delete(struct tree *tree, int node)
{
    unlink_node(tree, node);
    for (int above = tree->start; above != NO_NODE; above = tree_parent(tree, above))
        if (above == node)
            tree->start = tree_parent(tree, node);
}

/* What it replaces stays in `texts`, unused, until the tree is freed. */
static uint32_t store_text(struct tree *tree, const char *text,
                           void (*clean)(struct buffer *out, const char *bytes, size_t length))
{
    struct buffer cleaned = {0};
    clean(&cleaned, text, strlen(text));
    uint32_t place = cleaned.length > 0 ? store(tree, cleaned.bytes, cleaned.length + 1) : 0;
    buffer_free(&cleaned);
    return place;
}

const char *tree_comment(const struct tree *tree, int node)
{
    return tree->texts.bytes + tree->nodes[node].comment;
}

void tree_set_comment(struct tree *tree, int node, const char *text)
{
    tree->nodes[node].comment = store_text(tree, text, notation_add_lines);
}

void tree_add_comment(struct tree *tree, int node, const char *text)
{
    uint32_t old = tree->nodes[node].comment;
    uint32_t added = store_text(tree, text, notation_add_lines);
    if (!old || !added) {
        tree->nodes[node].comment = old ? old : added;
        return;
    }
    struct buffer joined = {0};
    buffer_printf(&joined, "%s %s", tree->texts.bytes + old, tree->texts.bytes + added);
    tree->nodes[node].comment = store(tree, joined.bytes, joined.length + 1);
    buffer_free(&joined);
}

static const struct tree_mark *first_shown(const struct tree *tree, uint32_t index)
{
    while (index && !tree->marks[index].shape && !tree->marks[index].label)
        index = tree->marks[index].next;
    return index ? &tree->marks[index] : NULL;
}

const struct tree_mark *tree_marks(const struct tree *tree, int node)
{
    return first_shown(tree, tree->nodes[node].marks);
}

const struct tree_mark *tree_next_mark(const struct tree *tree, const struct tree_mark *mark)
{
    return first_shown(tree, mark->next);
}

const char *tree_label(const struct tree *tree, const struct tree_mark *mark)
{
    return tree->texts.bytes + mark->label;
}

static bool comes_before(struct point a, struct point b)
{
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

/* Adds it if need be. They are kept in order, so that the same marks are always written alike. */
static struct tree_mark *mark_at(struct tree *tree, int node, struct point at)
{
    if (tree->mark_count == 0)
        tree->mark_count = 1;
    tree->marks =
        make_room(tree->marks, tree->mark_count, &tree->mark_capacity, sizeof *tree->marks);
    uint32_t *link = &tree->nodes[node].marks;
    while (*link && comes_before(tree->marks[*link].at, at))
        link = &tree->marks[*link].next;
    if (!*link || !point_equal(tree->marks[*link].at, at)) {
        tree->marks[tree->mark_count] = (struct tree_mark){at, .next = *link};
        *link = (uint32_t)tree->mark_count++;
    }
    return &tree->marks[*link];
}

void tree_set_shape(struct tree *tree, int node, struct point at, enum shape shape)
{
    mark_at(tree, node, at)->shape = shape;
}

void tree_set_label(struct tree *tree, int node, struct point at, const char *label)
{
    mark_at(tree, node, at)->label = store_text(tree, label, notation_add_words);
}

struct tree_contents tree_contents(const struct tree *tree)
{
    struct tree_contents contents = {0};
    for (int node = TREE_ROOT; node != NO_NODE; node = tree_next(tree, node)) {
        contents.has_variations |= tree_starts_variation(tree, node);
        contents.has_comments |= *tree_comment(tree, node) != '\0';
        contents.has_line_breaks |= strchr(tree_comment(tree, node), '\n') != NULL;
        contents.has_marks |= tree_marks(tree, node) != NULL;
    }
    return contents;
}
