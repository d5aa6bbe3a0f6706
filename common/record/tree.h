/* A game's lines of play, with their comments and marks. Each node is a position, reached from its
 * parent by one action. A node's first child carries on its line, and the others are variations.
 *
 * Nodes are known by number, and keep it for as long as the tree lives. A pointer into the tree
 * holds only until the tree changes. The tree knows no rules: record.h gives the game at a node. */
#pragma once

#include "common/base/buffer.h"
#include "common/game/game.h"

enum { NO_NODE = -1, TREE_ROOT = 0 };

enum shape { SHAPE_NONE, SHAPE_CROSS, SHAPE_CIRCLE, SHAPE_SQUARE, SHAPE_TRIANGLE, SHAPE_COUNT };

/* A shape, a label or both, on one point of a position. */
struct tree_mark {
    struct point at;
    enum shape shape;
    uint32_t label; /* in `texts` */
    uint32_t next;
};

struct tree_node {
    int parent;
    int child;    /* the first */
    int next;     /* sibling */
    int previous; /* sibling; the first child's is the last */
    struct point at;
    uint8_t kind;
    uint8_t color;   /* of the last move up to here */
    uint8_t number;  /* a choice, or a count */
    uint8_t out;     /* a bit for each colour that was passed over, and so has dropped out */
    uint32_t offers; /* these two: in `texts` */
    uint32_t comment;
    uint32_t marks;
};

struct tree {
    struct tree_node *nodes;
    int node_count; /* deleted ones too */
    int node_capacity;
    struct tree_mark *marks; /* the first is unused, so that 0 ends a list */
    int mark_count;
    int mark_capacity;
    struct buffer texts; /* starts with an empty one */
    int players;
    int start; /* the position to open at */
    int end;   /* where the main line stops although variations go on from there; or NO_NODE */
};

/* The root is the game's start, or its diagram, and the game's actions are the main line. */
void tree_init(struct tree *tree, const struct game *game);
void tree_copy(struct tree *copy, const struct tree *tree);

/* Harmless on a zeroed tree. */
void tree_free(struct tree *tree);

/* Walking. Each gives NO_NODE where there is none. */

static inline int tree_parent(const struct tree *tree, int node)
{
    return tree->nodes[node].parent;
}

static inline int tree_child(const struct tree *tree, int node)
{
    return tree->nodes[node].child;
}

static inline int tree_next_sibling(const struct tree *tree, int node)
{
    return tree->nodes[node].next;
}

/* Whether it is a later child of its parent, or any child of `end`. */
static inline bool tree_starts_variation(const struct tree *tree, int node)
{
    int parent = tree_parent(tree, node);
    return node != TREE_ROOT && (tree_child(tree, parent) != node || parent == tree->end);
}

int tree_previous_sibling(const struct tree *tree, int node);

/* Where the variation that the node is in starts; NO_NODE on the main line. */
int tree_variation_start(const struct tree *tree, int node);

/* The last node of the line that goes on from this one. */
int tree_line_end(const struct tree *tree, int node);

/* Depth first: from TREE_ROOT, this visits every node. */
int tree_next(const struct tree *tree, int node);

/* The child that this action leads to. */
int tree_find(const struct tree *tree, int node, const struct action *action);

/* How many actions lead to it. */
int tree_depth(const struct tree *tree, int node);

/* What leads to a node other than the root. It has a colour if it is a move, and no seat. */
struct action tree_action(const struct tree *tree, int node);

static inline unsigned tree_color_bit(int color)
{
    return 1U << (color - 1);
}

/* The colour of the next stone, if those with a bit in `out` have dropped out as well. */
int tree_turn(const struct tree *tree, int node, unsigned out);

/* Changing the lines. */

/* A new last child. A move without a colour gets the one that is next. */
int tree_add(struct tree *tree, int parent, const struct action *action);

/* Makes the node the first among its siblings. */
void tree_promote(struct tree *tree, int node);

/* Makes the line through the node the main line. */
void tree_make_main(struct tree *tree, int node);

/* Takes out a node other than the root, and all that follows it. */
void tree_delete(struct tree *tree, int node);

/* Comments and marks. Texts are given as UTF-8, are cleaned, and are empty where there is none. */

/* It may have several lines. */
const char *tree_comment(const struct tree *tree, int node);
void tree_set_comment(struct tree *tree, int node, const char *text);
void tree_add_comment(struct tree *tree, int node, const char *text);

/* The first, and each later one; NULL after the last. */
const struct tree_mark *tree_marks(const struct tree *tree, int node);
const struct tree_mark *tree_next_mark(const struct tree *tree, const struct tree_mark *mark);
const char *tree_label(const struct tree *tree, const struct tree_mark *mark);

/* SHAPE_NONE and "" take them away. */
void tree_set_shape(struct tree *tree, int node, struct point at, enum shape shape);
void tree_set_label(struct tree *tree, int node, struct point at, const char *label);

/* What there is besides the main line, for a format that may have no place for it. */
struct tree_contents {
    bool has_variations;
    bool has_comments;
    bool has_line_breaks;
    bool has_marks;
};

struct tree_contents tree_contents(const struct tree *tree);
