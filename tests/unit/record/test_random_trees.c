/* Seeded random trees, written in each format that holds one and read back. */
#include "common/base/memory.h"
#include "tests/support/test.h"
#include "tests/unit/game/games.h"
#include "tests/unit/record/trees.h"

enum { TREES = 300, MOST_EDITS = 150, MOST_WORDS = 30, MOST_STONES = 4 };

static const char *const WORDS[] = {"black", "wins", "五子",       "a]\\",      "(;B[aa])",
                                    "%41",   "{`}",  "\n",         "\n\n",      "a:b,c",
                                    ")",     "(h8",  "fiveline/1", "turn=white"};

static const char *random_text(struct buffer *text, int most_words, struct random *random)
{
    buffer_clear(text);
    for (int i = random_below(random, most_words + 1); i > 0; i--)
        buffer_printf(text, "%s ", WORDS[random_below(random, COUNT_OF(WORDS))]);
    return buffer_text(text);
}

static struct point random_point(const struct rules *rules, struct random *random)
{
    int x = random_below(random, rules->width);
    return point_at(x, random_below(random, rules->height));
}

/* Where two stones fall on one point, the game stays as it is. */
static void add_diagram(struct game *game, struct random *random)
{
    struct point stones[WHITE + 1][MOST_STONES];
    struct diagram diagram = {.turn = BLACK + random_below(random, 2)};
    for (int color = BLACK; color <= WHITE; color++) {
        diagram.stones[color] = stones[color];
        diagram.counts[color] = random_below(random, MOST_STONES + 1);
        for (int i = 0; i < diagram.counts[color]; i++)
            stones[color][i] = random_point(&game->board.rules, random);
    }
    referee_set_up(game, &diagram, &(struct problem){0});
}

static int play_at_random(struct record *record, int node, struct random *random)
{
    struct game game;
    record_game_at(record, node, &game);
    int child = record_play(record, node, random_action(&game, random), &(struct problem){0});
    game_free(&game);
    return child == NO_NODE ? node : child;
}

/* One thing that a student might do. Returns the node that they are then at. */
static int edit(struct record *record, int node, struct buffer *text, struct random *random)
{
    struct tree *tree = &record->tree;
    struct point at = random_point(&record->game.board.rules, random);
    int parent = node == TREE_ROOT ? node : tree_parent(tree, node);
    switch (random_below(random, 16)) {
    case 0:
        tree_set_comment(tree, node, random_text(text, MOST_WORDS, random));
        return node;
    case 1:
        tree_set_label(tree, node, at, random_text(text, 2, random));
        return node;
    case 2:
        tree_set_shape(tree, node, at, (enum shape)random_below(random, SHAPE_COUNT));
        return node;
    case 3:
        tree_make_main(tree, node);
        record_refresh(record);
        return parent;
    case 4:
    case 5:
    case 6:
        return parent;
    default:
        return play_at_random(record, node, random);
    }
}

static void make_record(struct record *record, struct random *random)
{
    struct game game = {0};
    struct buffer text = {0};
    if (random_below(random, 4) > 0) {
        start_random_game(&game, DEFAULT_SIDE, random);
    } else {
        start_game(&game, "rule=renju opening=free");
        add_diagram(&game, random);
    }
    record_init(record, &game);
    int node = TREE_ROOT;
    for (int i = random_below(random, MOST_EDITS); i > 0; i--)
        node = edit(record, node, &text, random);
    record->tree.start = node;
    buffer_free(&text);
    game_free(&game);
}

TEST(text_and_sgf_keep_variations_comments_marks_and_diagrams)
{
    struct random random = {1};
    int as_text = 0;
    int as_sgf = 0;
    int diagrams = 0;
    for (int i = 0; i < TREES; i++) {
        struct record record;
        make_record(&record, &random);
        as_text += record_needs_tree_text(&record) && tree_reads_back(&record, RECORD_TEXT);
        as_sgf += tree_reads_back(&record, RECORD_SGF);
        diagrams += record.game.setup_count > 0;
        record_free(&record);
    }
    assert_in_range(as_text, TREES / 2, TREES);
    assert_in_range(as_sgf, TREES / 5, TREES);
    assert_in_range(diagrams, TREES / 10, TREES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_and_sgf_keep_variations_comments_marks_and_diagrams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
