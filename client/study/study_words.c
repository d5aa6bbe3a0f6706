#include "client/study/study_words.h"

#include <string.h>

#include "client/present/describe.h"
#include "client/study/annotate.h"
#include "client/study/engine_lines.h"
#include "client/study/study_scene.h"
#include "common/protocol/action_codec.h"

void study_describe_action(struct buffer *out, const struct tree *tree, int node)
{
    struct action action = tree_action(tree, node);
    if (action_is_move(&action)) {
        buffer_add(out, describe_point(action.at).text);
    } else if (action.kind == ACTION_OFFER) {
        buffer_add(out, "offer ");
        describe_points(out, action.offers, action.count);
    } else {
        action_write_word(out, &action);
    }
}

static void describe_last_action(struct buffer *out, const struct study *study)
{
    struct action action = tree_action(&study->record.tree, study_node(study));
    if (action_is_move(&action))
        buffer_printf(out, " %s played ", describe_color(action.color));
    else
        buffer_add(out, " Decided: ");
    study_describe_action(out, &study->record.tree, study_node(study));
    buffer_add(out, ".");
}

/* "keep, swap or extend" */
static void describe_options(struct buffer *out, const struct game *game)
{
    struct buffer options = {0};
    turn_write_options(&options, game);
    const char *last = strrchr(buffer_text(&options), ',');
    for (const char *letter = buffer_text(&options); *letter; letter++)
        buffer_add(out, letter == last ? " or " : *letter == ',' ? ", " : (char[]){*letter, 0});
    buffer_free(&options);
}

static void describe_turn(struct buffer *out, const struct game *game)
{
    struct turn turn = game_turn(game);
    const char *actor = describe_color(game_color_of(game, turn.seat));
    if (turn.kind == ACTION_MOVE) {
        buffer_printf(out, " %s to move.", describe_color(turn.color));
    } else if (turn.kind == ACTION_OFFER) {
        buffer_printf(out, " %s offers %d fifth moves: type them on one line.", actor, turn.count);
    } else if (turn.kind == ACTION_COUNT) {
        buffer_printf(out, " %s says how many fifth moves, 1 to %d.", actor, turn.count);
    } else {
        buffer_printf(out, " %s chooses ", actor);
        describe_options(out, game);
        buffer_add(out, ".");
    }
}

void study_describe_position(struct buffer *out, const struct study *study,
                             const struct lobby *lobby)
{
    if (study->setting_up) {
        buffer_printf(out, "Setting up %s's stones; /done ends that.",
                      describe_color(study->setting_up));
    } else {
        bool is_main = tree_variation_start(&study->record.tree, study_node(study)) == NO_NODE;
        buffer_printf(out, "Move %d of %d%s.", study_moves_made(study),
                      lobby->ply - lobby_setup_count(lobby), is_main ? "" : ", in a variation");
    }
    if (study->depth > 0)
        describe_last_action(out, study);
    if (study->depth == study->length - 1 && lobby->state == LOBBY_OVER) {
        buffer_add(out, " ");
        describe_outcome(out, lobby);
    } else {
        describe_turn(out, &study->game);
    }
}

void study_describe_branches(struct buffer *out, const struct study *study)
{
    const struct tree *tree = &study->record.tree;
    int child = tree_child(tree, study_node(study));
    if (child == NO_NODE || tree_next_sibling(tree, child) == NO_NODE)
        return;
    for (int number = 1; child != NO_NODE; child = tree_next_sibling(tree, child), number++) {
        buffer_printf(out, "%s %d:", number == 1 ? "Branches" : ",", number);
        study_describe_action(out, tree, child);
    }
    buffer_add(out, ".");
}

void study_describe_marks(struct buffer *out, const struct study *study)
{
    const struct tree *tree = &study->record.tree;
    const struct tree_mark *first = tree_marks(tree, study_node(study));
    int count = 0;
    for (const struct tree_mark *mark = first; mark; mark = tree_next_mark(tree, mark))
        if (*study_mark_text(tree, mark))
            buffer_printf(out, "%s %s at %s", count++ ? "," : "Marks:", study_mark_text(tree, mark),
                          describe_point(mark->at).text);
    buffer_add(out, count > 0 ? "." : "");
}

static void describe_decision(struct buffer *out, const struct game *game,
                              const struct analysis_lines *analysis)
{
    struct turn turn = game_turn(game);
    int black = analysis->items[0].chance;
    int own = game_color_of(game, turn.seat) == BLACK ? black : FULL_CHANCE - black;
    if (turn.kind == ACTION_SWAP)
        buffer_printf(out, "For the chooser: keep %d%%, swap %d%%. ", own, FULL_CHANCE - own);
    else if (turn.kind == ACTION_PICK)
        buffer_printf(out, "White should pick %s. ",
                      describe_point(analysis->items[analysis->count - 1].moves.items[0]).text);
}

static void describe_heading(struct buffer *out, const struct game *game,
                             const struct analysis_lines *analysis)
{
    int best = analysis->items[0].chance;
    const char *more = analysis->is_complete ? ":" : "...";
    describe_decision(out, game, analysis);
    if ((best == 0 || best == FULL_CHANCE) && game_turn(game).kind == ACTION_MOVE)
        describe_chance(out, best);
    else if (analysis->depth <= 1) /* as a search that has no depths says */
        buffer_printf(out, "Black's chance%s", more);
    else
        buffer_printf(out, "Black's chance at depth %d%s", analysis->depth, more);
}

void study_describe_analysis(struct buffer *out, const struct study *study,
                             const struct analysis_lines *analysis)
{
    if (*analysis->refusal.text)
        buffer_printf(out, "No analysis: %s.", analysis->refusal.text);
    else if (analysis->count > 0)
        describe_heading(out, &study->game, analysis);
    else if (analysis_is_running(analysis))
        buffer_add(out, "Thinking...");
}

void study_describe_line(struct buffer *out, const struct ranked_moves *line, int index, int most)
{
    buffer_printf(out, "%c %3d%% ", 'A' + index, line->chance);
    for (int i = 0; i < line->moves.count && i < most; i++)
        buffer_printf(out, " %s", describe_point(line->moves.items[i]).text);
}

void study_describe_briefly(struct buffer *out, const struct study *study,
                            const struct analysis_lines *analysis)
{
    const struct ranked_moves *line;
    for (int i = 0; (line = engine_lines_at(analysis, &study->game, i)); i++)
        buffer_printf(out, "%c %d%% ", 'A' + i, line->chance);
    if (*tree_comment(&study->record.tree, study_node(study)))
        buffer_add(out, "There is a /comment.");
}

const char *study_sign_of_move(const struct study *study, int number)
{
    const struct tree *tree = &study->record.tree;
    int node = study_node_of_move(study, number);
    if (annotate_is_mistake(tree, node))
        return "?";
    return study_has_siblings(tree, node) ? "+" : "";
}
