/* The primal-dual method, as in Galil's "Efficient algorithms for finding maximum matching in
 * graphs". Each stage grows a tree of tight edges from every unmatched vertex, until two trees
 * meet. Odd cycles shrink into blossoms, and the duals move whenever the trees cannot grow.
 *
 * Nodes 1 to n are the vertices, and the next n are places for blossoms. 0 is none. */
#include "server/tournament/matching.h"

#include <stdbool.h>
#include <stdlib.h>

#include "common/base/memory.h"

enum label { UNREACHED, OUTER, INNER };

/* Between two vertices. */
struct edge {
    int16_t from;
    int16_t to;
};

struct node {
    int64_t dual; /* doubled, to keep it whole */
    int top;      /* the outermost node that contains it; 0 for an unused place */
    int mate;     /* a vertex */
    enum label label;
    int parent;  /* of an inner node: the outer vertex that reached it */
    int nearest; /* the outer vertex whose edge to it has the least slack */
    int visit;
    int length;
    int *cycle;      /* a blossom's children, from its base */
    int *child_with; /* by vertex: which of those contains it, or 0 */
};

struct graph {
    int vertices;
    int last_node;
    const int64_t *weights;
    struct node *nodes;
    struct edge *edges; /* for every two nodes, the one with the least slack */
    int *unscanned;     /* outer vertices */
    int unscanned_count;
    int visit;
};

static struct edge *edge_between(const struct graph *graph, int a, int b)
{
    return &graph->edges[a * (2 * graph->vertices + 1) + b];
}

static int64_t slack(const struct graph *graph, int a, int b)
{
    const struct edge *edge = edge_between(graph, a, b);
    return graph->nodes[edge->from].dual + graph->nodes[edge->to].dual -
           2 * graph->weights[(edge->from - 1) * graph->vertices + edge->to - 1];
}

static int top_of(const struct graph *graph, int node)
{
    return graph->nodes[node].top;
}

static void offer_nearest(struct graph *graph, int vertex, int node)
{
    int *nearest = &graph->nodes[node].nearest;
    if (!*nearest || slack(graph, vertex, node) < slack(graph, *nearest, node))
        *nearest = vertex;
}

static void find_nearest(struct graph *graph, int node)
{
    graph->nodes[node].nearest = 0;
    for (int vertex = 1; vertex <= graph->vertices; vertex++) {
        int top = top_of(graph, vertex);
        if (edge_between(graph, vertex, node)->from && top != node &&
            graph->nodes[top].label == OUTER)
            offer_nearest(graph, vertex, node);
    }
}

static void make_outer(struct graph *graph, int node)
{
    graph->nodes[node].label = OUTER;
    if (node <= graph->vertices)
        graph->unscanned[graph->unscanned_count++] = node;
    for (int i = 0; i < graph->nodes[node].length; i++)
        make_outer(graph, graph->nodes[node].cycle[i]);
}

static void set_top(struct graph *graph, int node, int top)
{
    graph->nodes[node].top = top;
    for (int i = 0; i < graph->nodes[node].length; i++)
        set_top(graph, graph->nodes[node].cycle[i], top);
}

static void reverse(int *items, int count)
{
    for (int i = 0, j = count - 1; i < j; i++, j--) {
        int item = items[i];
        items[i] = items[j];
        items[j] = item;
    }
}

/* Turns the cycle so that it reaches the child with that vertex in an even number of steps, and
 * returns that number. */
static int even_steps_to(struct node *blossom, int vertex)
{
    int steps = 0;
    while (blossom->cycle[steps] != blossom->child_with[vertex])
        steps++;
    if (steps % 2 == 0)
        return steps;
    reverse(blossom->cycle + 1, blossom->length - 1);
    return blossom->length - steps;
}

/* In one direction. A blossom is rematched inside, around a new base. */
static void match(struct graph *graph, int node, int other)
{
    struct node *own = &graph->nodes[node];
    struct edge edge = *edge_between(graph, node, other);
    own->mate = edge.to;
    if (node <= graph->vertices)
        return;
    int steps = even_steps_to(own, edge.from);
    for (int i = 0; i < steps; i++)
        match(graph, own->cycle[i], own->cycle[i ^ 1]);
    match(graph, own->cycle[steps], other);
    reverse(own->cycle, steps);
    reverse(own->cycle + steps, own->length - steps);
    reverse(own->cycle, own->length);
}

/* These two climb a tree: from an outer node to the inner one above it, and on to the next outer
 * one. Above the root, both give 0. */
static int inner_above(const struct graph *graph, int outer)
{
    return top_of(graph, graph->nodes[outer].mate);
}

static int outer_above(const struct graph *graph, int inner)
{
    return top_of(graph, graph->nodes[inner].parent);
}

static void augment(struct graph *graph, int outer, int other)
{
    while (outer) {
        int inner = inner_above(graph, outer);
        match(graph, outer, other);
        outer = outer_above(graph, inner);
        if (inner)
            match(graph, inner, outer);
        other = inner;
    }
}

/* 0 if they are in different trees. */
static int common_ancestor(struct graph *graph, int a, int b)
{
    graph->visit++;
    for (; a; a = outer_above(graph, inner_above(graph, a)))
        graph->nodes[a].visit = graph->visit;
    while (b && graph->nodes[b].visit != graph->visit)
        b = outer_above(graph, inner_above(graph, b));
    return b;
}

static void add_path(struct graph *graph, struct node *blossom, int outer, int base)
{
    while (outer != base) {
        int inner = inner_above(graph, outer);
        blossom->cycle[blossom->length++] = outer;
        blossom->cycle[blossom->length++] = inner;
        make_outer(graph, inner);
        outer = outer_above(graph, inner);
    }
}

static void inherit_from_child(struct graph *graph, int blossom, int child)
{
    for (int other = 1; other <= graph->last_node; other++) {
        if (top_of(graph, other) == blossom || !edge_between(graph, child, other)->from)
            continue;
        if (!edge_between(graph, blossom, other)->from ||
            slack(graph, child, other) < slack(graph, blossom, other)) {
            *edge_between(graph, blossom, other) = *edge_between(graph, child, other);
            *edge_between(graph, other, blossom) = *edge_between(graph, other, child);
        }
    }
    const int *inside = graph->nodes[child].child_with;
    for (int vertex = 1; vertex <= graph->vertices; vertex++)
        if (vertex == child || (inside && inside[vertex]))
            graph->nodes[blossom].child_with[vertex] = child;
}

static void shrink(struct graph *graph, int a, int base, int b)
{
    int place = graph->vertices + 1;
    while (top_of(graph, place))
        place++;
    if (place > graph->last_node)
        graph->last_node = place;
    struct node *blossom = &graph->nodes[place];
    *blossom = (struct node){
        .mate = graph->nodes[base].mate,
        .label = OUTER,
        .cycle = memory_alloc((size_t)graph->vertices, sizeof(int)),
        .child_with = memory_alloc((size_t)graph->vertices + 1, sizeof(int)),
    };
    blossom->cycle[blossom->length++] = base;
    add_path(graph, blossom, a, base);
    reverse(blossom->cycle + 1, blossom->length - 1);
    add_path(graph, blossom, b, base);
    set_top(graph, place, place);

    for (int other = 1; other <= graph->last_node; other++)
        *edge_between(graph, place, other) = *edge_between(graph, other, place) = (struct edge){0};
    for (int i = 0; i < blossom->length; i++)
        inherit_from_child(graph, place, blossom->cycle[i]);
    find_nearest(graph, place);
}

static void release(struct node *node)
{
    free(node->cycle);
    free(node->child_with);
    *node = (struct node){0};
}

/* An inner blossom. The even path through it stays in the tree, and its other children leave. */
static void expand(struct graph *graph, int place)
{
    struct node *blossom = &graph->nodes[place];
    const int *cycle = blossom->cycle;
    for (int i = 0; i < blossom->length; i++) {
        set_top(graph, cycle[i], cycle[i]);
        graph->nodes[cycle[i]].label = UNREACHED;
    }
    int steps = even_steps_to(blossom, edge_between(graph, place, blossom->parent)->from);
    for (int i = 0; i <= steps; i += 2) {
        struct node *inner = &graph->nodes[cycle[i]];
        inner->label = INNER;
        inner->parent =
            i < steps ? edge_between(graph, cycle[i + 1], cycle[i])->from : blossom->parent;
        if (i < steps)
            make_outer(graph, cycle[i + 1]);
    }
    for (int i = 0; i < blossom->length; i++)
        find_nearest(graph, cycle[i]);
    release(blossom);
}

/* A tight edge from an outer vertex. True if it has made the matching larger. */
static bool follow(struct graph *graph, struct edge edge)
{
    int from = top_of(graph, edge.from);
    int to = top_of(graph, edge.to);
    struct node *reached = &graph->nodes[to];
    if (reached->label == UNREACHED) {
        reached->label = INNER;
        reached->parent = edge.from;
        int mate = top_of(graph, reached->mate);
        make_outer(graph, mate);
        find_nearest(graph, mate);
    }
    if (reached->label == INNER)
        return false;
    int base = common_ancestor(graph, from, to);
    if (base) {
        shrink(graph, from, base, to);
        return false;
    }
    augment(graph, from, to);
    augment(graph, to, from);
    return true;
}

static bool scan(struct graph *graph, int vertex)
{
    for (int other = 1; other <= graph->vertices; other++) {
        struct edge edge = *edge_between(graph, vertex, other);
        if (!edge.from || top_of(graph, vertex) == top_of(graph, other))
            continue;
        if (slack(graph, vertex, other) > 0)
            offer_nearest(graph, vertex, top_of(graph, other));
        else if (follow(graph, edge))
            return true;
    }
    return false;
}

/* How far the duals may move before this node needs attention. */
static int64_t room_of(const struct graph *graph, int place)
{
    const struct node *node = &graph->nodes[place];
    if (node->top != place)
        return INT64_MAX;
    if (node->label == INNER)
        return place > graph->vertices ? node->dual / 2 : INT64_MAX;
    if (!node->nearest)
        return INT64_MAX;
    return slack(graph, node->nearest, place) / (node->label == OUTER ? 2 : 1);
}

/* Returns the node that then needs attention; 0 if the matching cannot be bettered. */
static int move_duals(struct graph *graph)
{
    int64_t step = INT64_MAX;
    int limiting = 0;
    for (int vertex = 1; vertex <= graph->vertices; vertex++)
        if (graph->nodes[top_of(graph, vertex)].label == OUTER && graph->nodes[vertex].dual < step)
            step = graph->nodes[vertex].dual;
    for (int place = 1; place <= graph->last_node; place++) {
        if (room_of(graph, place) < step) {
            step = room_of(graph, place);
            limiting = place;
        }
    }
    for (int place = 1; limiting && place <= graph->last_node; place++) {
        struct node *node = &graph->nodes[place];
        enum label label = graph->nodes[node->top].label;
        int64_t change = label == OUTER ? -step : label == INNER ? step : 0;
        if (place <= graph->vertices)
            node->dual += change;
        else if (node->top == place)
            node->dual -= 2 * change;
    }
    return limiting;
}

/* False if the matching is already the best. */
static bool run_stage(struct graph *graph)
{
    graph->unscanned_count = 0;
    for (int place = 1; place <= graph->last_node; place++) {
        graph->nodes[place].label = UNREACHED;
        graph->nodes[place].nearest = 0;
    }
    for (int place = 1; place <= graph->last_node; place++)
        if (top_of(graph, place) == place && !graph->nodes[place].mate)
            make_outer(graph, place);
    for (;;) {
        while (graph->unscanned_count > 0)
            if (scan(graph, graph->unscanned[--graph->unscanned_count]))
                return true;
        int place = move_duals(graph);
        if (!place)
            return false;
        if (graph->nodes[place].label == INNER)
            expand(graph, place);
        else if (follow(graph, *edge_between(graph, graph->nodes[place].nearest, place)))
            return true;
    }
}

static struct graph graph_of(int count, const int64_t *weights)
{
    size_t places = 2 * (size_t)count + 1;
    struct graph graph = {
        .vertices = count,
        .last_node = count,
        .weights = weights,
        .nodes = memory_alloc(places, sizeof *graph.nodes),
        .edges = memory_alloc(places * places, sizeof *graph.edges),
        .unscanned = memory_alloc(places, sizeof *graph.unscanned),
    };
    int64_t heaviest = 0;
    for (int i = 0; i < count * count; i++) {
        struct edge edge = {(int16_t)(i / count + 1), (int16_t)(i % count + 1)};
        if (weights[i] > 0)
            *edge_between(&graph, edge.from, edge.to) = edge;
        if (weights[i] > heaviest)
            heaviest = weights[i];
    }
    for (int vertex = 1; vertex <= count; vertex++)
        graph.nodes[vertex] = (struct node){.dual = heaviest, .top = vertex};
    return graph;
}

void matching_find(int count, const int64_t *weights, int *mates)
{
    struct graph graph = graph_of(count, weights);
    while (run_stage(&graph))
        continue;
    for (int vertex = 1; vertex <= count; vertex++)
        mates[vertex - 1] = graph.nodes[vertex].mate ? graph.nodes[vertex].mate - 1 : UNMATCHED;
    for (int place = 1; place <= graph.last_node; place++)
        release(&graph.nodes[place]);
    free(graph.nodes);
    free(graph.edges);
    free(graph.unscanned);
}
