#include "client/study/study_scene.h"

#include <stdio.h>

#include "client/study/engine_lines.h"
#include "common/game/referee.h"

enum { NUMBERED_BRANCHES = 9, NUMBERS_WRAP = 100 };

static void mark_turn(struct scene *scene, const struct game *game)
{
    const struct rules *rules = &game->board.rules;
    struct turn turn = game_turn(game);
    for (int i = 0; i < rules->width * rules->height; i++) {
        struct point at = point_at(i % rules->width, i / rules->width);
        if (board_get(&game->board, at) != NO_STONE)
            continue;
        if (!referee_in_zone(rules, &turn, at))
            scene_put_mark(scene, at, MARK_BARRED);
        else if (referee_foul(&game->board, at, turn.color) != FOUL_NONE)
            scene_put_mark(scene, at, MARK_FOUL);
    }
    for (int i = 0; turn.kind == ACTION_PICK && i < game->offer_count; i++)
        scene_put_mark(scene, game->offers[i], MARK_OFFER);
}

static void number_stones(struct scene *scene, const struct game *game)
{
    for (int i = game->setup_count, number = 0; i < game->action_count; i++) {
        char text[sizeof "-99"];
        if (!past_action_is_move(&game->actions[i]))
            continue;
        number++;
        snprintf(text, sizeof text, number < NUMBERS_WRAP ? "%d" : "%02d", number % NUMBERS_WRAP);
        scene_put_label(scene, game->actions[i].at, text);
    }
}

static void number_branches(struct scene *scene, const struct tree *tree, int node)
{
    int first = tree_child(tree, node);
    if (first == NO_NODE || tree_next_sibling(tree, first) == NO_NODE)
        return;
    for (int child = first, number = 1; child != NO_NODE;
         child = tree_next_sibling(tree, child), number++) {
        struct action action = tree_action(tree, child);
        if (action_is_move(&action))
            scene_put_label(scene, action.at,
                            number <= NUMBERED_BRANCHES ? (char[]){(char)('0' + number), 0} : "+");
    }
}

const char *study_mark_text(const struct tree *tree, const struct tree_mark *mark)
{
    static const char *const SHAPES[SHAPE_COUNT] = {[SHAPE_NONE] = "",
                                                    [SHAPE_CROSS] = "x",
                                                    [SHAPE_CIRCLE] = "@",
                                                    [SHAPE_SQUARE] = "#",
                                                    [SHAPE_TRIANGLE] = "^"};
    return *tree_label(tree, mark) ? tree_label(tree, mark) : SHAPES[mark->shape];
}

void study_scene_add(struct scene *scene, const struct study *study,
                     const struct analysis_lines *analysis)
{
    const struct tree *tree = &study->record.tree;
    if (!game_is_over(&study->game) && !study->setting_up)
        mark_turn(scene, &study->game);
    if (study->shows_numbers)
        number_stones(scene, &study->game);
    number_branches(scene, tree, study_node(study));
    const struct ranked_moves *line;
    for (int i = 0; (line = engine_lines_at(analysis, &study->game, i)); i++) {
        scene_put_mark(scene, line->moves.items[0], MARK_HINT);
        scene_put_label(scene, line->moves.items[0], (char[]){(char)('A' + i), 0});
    }
    for (const struct tree_mark *mark = tree_marks(tree, study_node(study)); mark;
         mark = tree_next_mark(tree, mark))
        scene_put_label(scene, mark->at, study_mark_text(tree, mark));
}
