#include "client/study/annotate.h"

#include <string.h>

#include "client/present/describe.h"

/* They start a line of a comment, so that it is known again in a file that is opened later. */
#define PREFIX "Review: "
#define MISTAKE PREFIX "a mistake"

bool annotate_is_mistake(const struct tree *tree, int node)
{
    return strstr(tree_comment(tree, node), MISTAKE) != NULL;
}

int annotate_next_mistake(const struct study *study)
{
    for (int i = 1; i <= study->length; i++) {
        int node = study->line[(study->depth + i) % study->length];
        if (annotate_is_mistake(&study->record.tree, node))
            return node;
    }
    return NO_NODE;
}

static void set_review_comment(struct tree *tree, int node, const char *text)
{
    struct buffer comment = {0};
    for (const char *line = tree_comment(tree, node); *line;) {
        int length = (int)strcspn(line, "\n");
        if (strncmp(line, PREFIX, strlen(PREFIX)) != 0)
            buffer_printf(&comment, "%.*s\n", length, line);
        line += length + (line[length] != '\0');
    }
    buffer_add(&comment, text);
    tree_set_comment(tree, node, comment.bytes);
    buffer_free(&comment);
}

/* It stops at a move that an opening does not allow. A game that was resigned keeps its end. */
static void add_variation(struct record *record, int node, const struct points *moves)
{
    int main_end = tree_line_end(&record->tree, TREE_ROOT);
    for (int i = 0; i < moves->count && node != NO_NODE && node != main_end; i++)
        node = record_play(record, node, action_move(moves->items[i]), &(struct problem){0});
}

/* The move of that node was made in the position of that ply. */
static void explain_mistake(struct buffer *text, struct record *record, int node,
                            const struct review *review, int ply)
{
    const struct judgement *before = review_at(review, ply);
    const struct points *punishment = review_punishment(review, ply);
    struct action move = tree_action(&record->tree, node);
    int parent = tree_parent(&record->tree, node);
    buffer_add(text, review->lost == ply + 1 ? MISTAKE ", which lost the game. " : MISTAKE ". ");
    if (before->missed) {
        buffer_printf(text, "%s missed a forced win: ", describe_color(move.color));
        describe_points(text, before->win.items, before->win.count);
        buffer_add(text, ". ");
        add_variation(record, parent, &before->win);
    } else if (before->has_best && !point_equal(before->best, move.at)) {
        buffer_printf(text, "Better was %s. ", describe_point(before->best).text);
        add_variation(record, parent, &before->line);
    }
    if (punishment) {
        describe_punishment(text, review, ply, move.color, move.at);
        buffer_add(text, " ");
        add_variation(record, node, punishment);
    }
}

void annotate_line(struct record *record, int end, const struct review *review)
{
    int ply = review->count - 1;
    for (int node = end; node != TREE_ROOT; node = tree_parent(&record->tree, node)) {
        struct action action = tree_action(&record->tree, node);
        const struct judgement *after = action_is_move(&action) ? review_at(review, ply--) : NULL;
        if (!after)
            continue;
        struct buffer text = {0};
        if (review_is_mistake(review, ply))
            explain_mistake(&text, record, node, review, ply);
        else
            buffer_add(&text, PREFIX);
        buffer_printf(&text, "Black's chance is %d%%.", after->chance);
        set_review_comment(&record->tree, node, text.bytes);
        buffer_free(&text);
    }
}
